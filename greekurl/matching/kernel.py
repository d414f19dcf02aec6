"""The two loops of record linkage that NumPy has no call for: finding candidates, and lining a pair's terms up.

Lists of lists are flat arrays with their `starts`. A *slot* is a term that is sought, and its *ways* are the terms that fill it.
"""

from typing import Any

import cython
import numpy as np

Integers = cython.typedef(cython.const[cython.int][::1])
Reals = cython.typedef(cython.const[cython.float][::1])


@cython.boundscheck(False)
@cython.wraparound(False)
def best_pages(index: Any, slots: Any, texts: Any, top: cython.int, length_cost: cython.float, budget: cython.int) -> Any:
    """For each text a row of its `top` pages, filled out with -1.

    A text's slots are read in order until `budget` postings are spent. Later ones count only for the pages already met.
    """
    starts: Integers = index.starts
    postings: Integers = index.postings
    entry_starts: Integers = index.entry_starts
    entries: Integers = index.entries
    lengths: Reals = index.lengths
    scores: cython.float[::1] = index.scores
    stamps: cython.int[::1] = index.stamps
    credits: cython.float[::1] = index.credits
    way_starts: Integers = slots.starts
    ways: Integers = slots.ways
    likeness: Reals = slots.likeness
    weights: Reals = slots.weights
    text_starts: Integers = texts.starts
    sought: Integers = texts.slots
    best: cython.int[:, ::1] = (found := np.full((len(text_starts) - 1, top), -1, np.int32))
    ranks: cython.float[::1] = np.zeros(top, np.float32)
    met: cython.int[::1] = np.zeros(budget, np.int32)
    text: cython.int
    at: cython.int
    way: cython.int
    cell: cython.int
    for text in range(best.shape[0]):
        count: cython.int = 0
        left: cython.int = budget
        whole: cython.float = 0
        unread: cython.int = text_starts[text + 1]
        for at in range(text_starts[text], text_starts[text + 1]):
            slot: cython.int = sought[at]
            size: cython.int = 0
            whole += weights[slot]
            for way in range(way_starts[slot], way_starts[slot + 1]):
                size += starts[ways[way] + 1] - starts[ways[way]]
            unread = min(unread, at) if count and size > left else unread
            for way in range(way_starts[slot], way_starts[slot + 1]):
                credit: cython.float = weights[slot] * likeness[way]
                if at >= unread:
                    credits[ways[way]] = max(credits[ways[way]], credit)
                    continue
                for cell in range(starts[ways[way]], min(starts[ways[way] + 1], starts[ways[way]] + left)):
                    page: cython.int = postings[cell]
                    left -= 1
                    if not stamps[page]:
                        met[count], scores[page] = page, 0
                        count += 1
                    scores[page] += credit * (stamps[page] != at + 1)
                    stamps[page] = at + 1
        lead: cython.float = 0
        for cell in range(count):
            lead = max(lead, scores[met[cell]])
        ranks[:] = 0
        for cell in range(count):
            page = met[cell]
            stamps[page], score = 0, scores[page]
            if unread < text_starts[text + 1] and 2 * score >= lead:
                for at in range(entry_starts[3 * page], entry_starts[3 * page + 3]):
                    score += credits[entries[at]] / (2 if entry_starts[3 * page + 1] < entry_starts[3 * page + 2] else 1)
            rank: cython.float = score / (whole + length_cost * lengths[page])
            at = top
            while at and (ranks[at - 1] < rank or (ranks[at - 1] == rank and best[text, at - 1] > page)):
                at -= 1
                if at + 1 < top:
                    ranks[at + 1], best[text, at + 1] = ranks[at], best[text, at]
            if at < top:
                ranks[at], best[text, at] = rank, page
        for at in range(unread, text_starts[text + 1]):
            for way in range(way_starts[sought[at]], way_starts[sought[at] + 1]):
                credits[ways[way]] = 0
    return found


@cython.boundscheck(False)
@cython.wraparound(False)
def line_up(
    index: Any, slots: Any, texts: Any, pair_texts: Integers, pair_pages: Integers, out: cython.float[:, :, :, ::1]
) -> None:
    """Fill `out[pair, side, field]`, where the sides are the text and the page, and the fields are name and title.

    Each has its terms' weight by the best relation that they found, of which 0 is none. Then it has counts by class: of the terms
    that found none, and of those that found one. A page's folders can fill a slot, and are not counted.
    """
    entry_starts: Integers = index.entry_starts
    entries: Integers = index.entries
    entry_classes: Integers = index.classes
    entry_weights: Reals = index.weights
    links: cython.int[::1] = index.links
    way_starts: Integers = slots.starts
    ways: Integers = slots.ways
    relations: Integers = slots.relations
    classes: Integers = slots.classes
    weights: Reals = slots.weights
    text_starts: Integers = texts.starts
    sought: Integers = texts.slots
    fields: Integers = texts.fields
    kinds: cython.int = slots.kinds
    width: cython.int = (out.shape[3] - kinds) // 2
    chain: cython.int[:, ::1] = np.zeros((slots.most_ways * texts.longest + 1, 3), np.int32)  # next link, place, relation
    filled: cython.int[::1] = np.zeros(texts.longest + 1, np.int32)
    pair: cython.int
    at: cython.int
    way: cython.int
    field: cython.int
    for pair in range(pair_texts.shape[0]):
        text: cython.int = pair_texts[pair]
        first: cython.int = text_starts[text]
        if not pair or pair_texts[pair - 1] != text:
            link: cython.int = 0
            for at in range(first, text_starts[text + 1]):
                for way in range(way_starts[sought[at]], way_starts[sought[at] + 1]):
                    link += 1
                    chain[link, 0], chain[link, 1], chain[link, 2] = links[ways[way]], at - first, relations[way]
                    links[ways[way]] = link
        filled[:] = 0
        for field in range(3):
            for at in range(entry_starts[3 * pair_pages[pair] + field], entry_starts[3 * pair_pages[pair] + field + 1]):
                link, relation = links[entries[at]], cython.cast(cython.int, 0)
                while link:
                    relation, filled[chain[link, 1]] = max(relation, chain[link, 2]), max(filled[chain[link, 1]], chain[link, 2])
                    link = chain[link, 0]
                if field < 2:
                    out[pair, 1, field, relation] += entry_weights[entries[at]]
                    out[pair, 1, field, kinds + width * (relation > 0) + entry_classes[entries[at]]] += 1
        for at in range(first, text_starts[text + 1]):
            out[pair, 0, fields[at], filled[at - first]] += weights[sought[at]]
            out[pair, 0, fields[at], kinds + width * (filled[at - first] > 0) + classes[sought[at]]] += 1
            if pair + 1 == pair_texts.shape[0] or pair_texts[pair + 1] != text:
                for way in range(way_starts[sought[at]], way_starts[sought[at] + 1]):
                    links[ways[way]] = 0

"""Turn a page's blocks into a table of weighted words."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from operator import attrgetter

import numpy as np

from greekurl.engine.words import Integers, Mask, Reals
from greekurl.pages.blocks import Block
from greekurl.pages.tokens import CAPITAL, ENDS_SENTENCE, GLUON, KNOWN_NAME, MARK, NEGATION, SIGNIFICANT, VERB, Tokens
from greekurl.pages.weights import Weights
from greekurl.text.letters import fold
from greekurl.text.words import TOKEN

SHORTEST_PROSE = 8  # words in a block
SHORTEST_ARTICLE = 150  # words of prose, beside which the furniture is not worth reading
MOST_TOKENS = 30_000  # that are rated
# `credit` is what one occurrence there counts for. The introduction's `boost` has decayed by `decay` at its first word.
_BLOCK = np.dtype(
    [*((name, float) for name in ("credit", "weight", "boost", "decay", "decay_step")), ("is_prose", bool), ("is_heading", bool)]
)


def _credit(block: Block, text: str, size: int, weights: Weights) -> float:
    if block.furniture or 2 * block.linked > len(text.strip()):
        return weights.furniture
    is_fragment = block.role == "alt" or (block.role == "body" and size < SHORTEST_PROSE and block.runs[0][1] <= 1)
    return weights.fragment if is_fragment else 1.0


def _read_blocks(blocks: Sequence[Block], weights: Weights) -> Iterator[tuple[Block, str, tuple[float, ...]]]:
    """Those that are rated, each with its text and its row of `_BLOCK`."""
    texts = [block.text for block in blocks]
    sizes = [len(text.split()) for text in texts]
    credits = [_credit(*each, weights) for each in zip(blocks, texts, sizes, strict=True)]
    body = [size * credit * (block.role == "body") for block, size, credit in zip(blocks, sizes, credits, strict=True)]
    reach = weights.introduction_words + weights.introduction_share * sum(body)
    has_article = sum([size for size in body if size >= SHORTEST_PROSE]) >= SHORTEST_ARTICLE
    for block, text, size, credit, before in zip(blocks, texts, sizes, credits, accumulate(body, initial=0.0), strict=False):
        if not (weights.extended and (block.hidden or (has_article and credit == weights.furniture))):
            role = block.role
            weight = credit * (getattr(weights, role) + (weights.sparse_keywords / max(size, 1) if role == "keywords" else 0))
            is_prose = role == "body" and credit == 1 and size >= SHORTEST_PROSE
            is_heading = credit == 1 and (role in ("title", "keywords") or block.runs[0][1] >= 5)
            boost = weights.introduction * (role == "body")
            yield block, text, (credit, weight, boost, before / reach, credit / reach, is_prose, is_heading)


def _emphases(block: Block, text: str, size: int) -> list[float]:
    """Of each of its tokens."""
    runs = block.runs
    if len(runs) == 1 or len({emphasis for _, emphasis in runs}) == 1:
        return [runs[0][1]] * size
    ends = list(accumulate([len(run) for run, _ in runs]))
    return [runs[bisect_right(ends, token.start())][1] for token in TOKEN.finditer(text)]


def counts_before(marks: Mask) -> Integers:
    """How many are set before each place, and then in all."""
    counts = np.zeros(len(marks) + 1, np.int64)
    marks.cumsum(out=counts[1:])
    return counts


class Wording:
    """`texts` and `token_flags` are of the page's tokens, in which each block follows a full stop of its own.

    The other columns are of its significant words. A *chain* is a run of them with only gluons between, and no phrase leaves it.
    A word takes the negation before it into its key.
    """

    def __init__(self, blocks: Sequence[Block], tokens: Tokens, weights: Weights) -> None:
        texts, emphases, starts, rows = list[str](), list[float](), list[int](), []
        for block, text, row in _read_blocks(blocks, weights):
            if len(texts) < MOST_TOKENS:
                starts.append(len(texts))
                rows.append(row)
                texts += [".", *(own := TOKEN.findall(text))]
                emphases += [0, *_emphases(block, text, len(own))]
        self.texts = texts[:MOST_TOKENS]
        described = list(map(tokens.of, self.texts))
        flags = self.token_flags = np.fromiter(map(attrgetter("flags"), described), np.int64, len(described))
        places = self.places = np.flatnonzero(flags & SIGNIFICANT)
        words, before = list(map(described.__getitem__, places.tolist())), flags[places - 1]
        self.flags, self.slots = flags[places], np.fromiter(map(attrgetter("slots"), words), np.int64, len(words))
        self.is_negated: Mask = before & NEGATION > 0
        self._number(list(map(attrgetter("key"), words)))
        self.chain: Integers = (flags & (SIGNIFICANT | GLUON) == 0).cumsum()[places]
        is_capital = self.flags & CAPITAL > 0
        self.is_name: Mask = is_capital & ((self.flags & KNOWN_NAME > 0) | (before & ENDS_SENTENCE == 0))
        self.is_verb: Mask = (self.flags & VERB > 0) & ~self.is_name

        firsts, said = np.array(starts, np.int64), counts_before(flags & MARK == 0)
        own_blocks = firsts.searchsorted(places) - 1
        block_of = np.array(rows, _BLOCK)[own_blocks]
        self.credit, self.is_prose, self.is_heading = block_of["credit"], block_of["is_prose"], block_of["is_heading"]
        decay = block_of["decay"] + block_of["decay_step"] * (said[places] - said[firsts[own_blocks]])
        self.weight: Reals = np.fromiter(map(attrgetter("rarity"), words), float, len(words)) * block_of["weight"]
        self.weight *= np.array(emphases)[places] * (1 + block_of["boost"] * np.exp(-decay))
        self.weight[is_capital] *= weights.capital

    def _number(self, keys: list[str]) -> None:
        for at in np.flatnonzero(self.is_negated).tolist():
            keys[at] = f"{fold(self.texts[self.places[at] - 1])} {keys[at]}"
        numbers = defaultdict[str, int](count().__next__)
        self.key: Integers = np.fromiter(map(numbers.__getitem__, keys), np.int64, len(keys))  # its place in `distinct`
        self.keys, self.distinct = keys, list(numbers)

    def written(self, first: int, last: int) -> str:
        """The text from one word to another."""
        return " ".join(self.texts[self.places[first] - self.is_negated[first] : self.places[last] + 1])

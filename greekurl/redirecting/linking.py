"""Each old page's candidates on the new site, and the features of each pair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Sequence
from itertools import chain
from typing import Any

import numpy as np

from greekurl.engine.threads import Advance, chunks_of
from greekurl.engine.words import Integers, Reals
from greekurl.matching.pairs import FEATURES, Pairs, values_of
from greekurl.matching.seeking import Seeker, Sought
from greekurl.matching.site_pages import PageTerms
from greekurl.matching.traits import Traits
from greekurl.redirecting.identifiers import Identifiers
from greekurl.redirecting.links import Links, Weights, best_of_others, joined
from greekurl.redirecting.sites import NewSite, PageColumns

CANDIDATES, LENGTH_COST, PAGES_AT_ONCE = 12, 0.6, 1024
BOILERPLATE_SHARE, FEWEST_BOILERPLATE = 0.03, 5
PAIRED = 0.9  # the probability of a pair that ids and folders are learnt from
FEWEST_MOVES, MOST_LEAD = 3, 0.3
_LACKS, _OTHERS = ("lacks_word", "lacks_amount", "lacks_number", "lacks_year"), ("other_locale", "other_type", "other_id")


def _of_pairs(function: Callable[[int, int], float], ours: Integers, theirs: Integers) -> Reals:
    """It is called once for each distinct pair."""
    pairs, places = np.unique(ours.astype(np.int64) << 32 | theirs, return_inverse=True)
    return np.array([function(*divmod(pair, 1 << 32)) for pair in pairs.tolist()], np.float32)[places]


class Linker:
    """A word that many old pages have and the new site has dropped is the old site's boilerplate."""

    def __init__(self, new: NewSite, old: PageColumns) -> None:
        self.new, self.old, self.live, size = new, old, new.live(old), len(old.layouts)
        counts = Counter(
            chain.from_iterable({each.term.key for each in (*name, *title) if each.is_word} for name, title, _ in old.wordings)
        )
        shares = {
            key: count / size for key, count in counts.items() if count >= max(FEWEST_BOILERPLATE, BOILERPLATE_SHARE * size)
        }
        site, self._seeker = new.vocabulary, Seeker(new.vocabulary, True, shares)
        now = {key: max(map(site.pages_with.__getitem__, site.by_key.get(key, ())), default=0) / len(new.urls) for key in shares}
        self._boilerplate = {key for key, share in shares.items() if now[key] < 0.1 * share}

    def _sought(self, terms: Sequence[Traits]) -> Sought:
        return Sought(
            terms, [at for at, each in enumerate(terms) if each.term.key in self._boilerplate] if self._boilerplate else ()
        )

    def by_words(self, wordings: Sequence[PageTerms], more: Sequence[Sequence[int]] = (), top: int = CANDIDATES) -> Links:
        """`more` has each one's candidates besides those that the index finds, where -1 is none."""
        seeker, index = self._seeker, self.new.vocabulary.index
        seeker.tidy()
        seeker.learn([field for name, title, _ in wordings for field in (name, title)])
        texts = seeker.texts(
            [(self._sought(name), self._sought(title)) if title else (self._sought(name),) for name, title, _ in wordings]
        )
        found = index.candidates(seeker.slots, texts, top, LENGTH_COST) if top else [[]] * len(wordings)
        own = [sorted({*pages, *given} - {-1}) for pages, given in zip(found, more or [()] * len(found), strict=True)]
        rows, pages = np.repeat(np.arange(len(own), dtype=np.int32), list(map(len, own))), np.fromiter(chain(*own), np.int32)
        pairs = Pairs(index.lined_up(seeker.slots, texts, own))
        values = dict(zip(FEATURES, values_of(pairs), strict=True))
        return Links(rows, pages, (pairs.ours.fit + pairs.theirs.fit) / 2, np.zeros(len(rows)), values)

    def _linked(self, numbers: Sequence[int], more: Sequence[Sequence[int]], top: int) -> Links:
        links = self.by_words([self.old.wordings[at] for at in numbers], more, top)
        old, new, ours, theirs = self.old, self.new.pages, np.array(numbers, np.int32)[links.old], links.new

        def is_same(name: str) -> Any:
            return (getattr(old, name)[ours] == getattr(new, name)[theirs]) & (getattr(old, name)[ours] > 0)

        def share_a_word(ours: int, theirs: int) -> bool:
            return not old.folder_words[ours].isdisjoint(new.folder_words[theirs])

        values = {
            "same_start": is_same("starts"),
            "same_slug": is_same("slugs"),
            "same_path": is_same("paths"),
            "usual_page": is_same("usual"),
            "other_locale": ~is_same("locales"),
            "other_kind": ~is_same("kinds") & (old.kinds[ours] > 0) & (new.kinds[theirs] > 0),
            "other_type": old.types[ours] != new.types[theirs],
            "same_folder": _of_pairs(share_a_word, old.folders[ours], new.folders[theirs]),
        }
        return links._replace(old=ours, values=links.values | values)

    def _with_rivals(self, links: Links) -> Links:
        """A page that another old URL fits better, or that was live all along, is a poorer guess."""
        is_other = links.has_any(*_OTHERS)
        fit = np.maximum(links.fit, links.values.get("same_id", 0)) - np.float32(MOST_LEAD) * is_other
        kept = len(np.unique(links.old[links.values["exact"] > 0])) / (len(np.unique(links.old)) + FEWEST_MOVES)
        is_whole = ~is_other & ~links.has_any(*_LACKS) & (links.values["words_found"] > 0)
        is_only = is_whole & (np.bincount(links.old, is_whole)[links.old] == 1)
        values = {
            "kept_slugs": np.broadcast_to(kept, len(fit)),
            "only_whole": is_only,
            "only_whole_if_kept": is_only * np.float32(np.sqrt(kept)),
            "lead": np.clip(fit - best_of_others(links.old, fit), -MOST_LEAD, MOST_LEAD) / MOST_LEAD,
            "rival": np.clip(np.maximum(best_of_others(links.new, fit), np.isin(links.new, self.live)) - fit, 0, MOST_LEAD)
            / MOST_LEAD,
        }
        return links._replace(values=links.values | values)

    def _odd_folders(self, links: Links, paired: dict[int, int]) -> Reals:
        old, new = self.old.folders, self.new.pages.folders
        sources = old[list(paired)].tolist()
        moves, totals = Counter(zip(sources, new[list(paired.values())].tolist(), strict=True)), Counter(sources)
        most = {source: count for (source, _), count in sorted(moves.items(), key=lambda move: move[1])}

        def oddness(ours: int, theirs: int) -> float:
            return 1 - moves[ours, theirs] / most[ours] if 2 * most.get(ours, 0) > totals[ours] >= FEWEST_MOVES else 0

        return _of_pairs(oddness, old[links.old], new[links.new])

    def links(self, weights: Weights, wanted: Container[str], advance: Advance = int) -> tuple[Links, dict[tuple[int, int], str]]:
        """With the values of the `wanted` features, and the id that each pair shares.

        The sure pairs show which ids carry over, and where each folder went.
        """
        moved, namesakes, parts = np.flatnonzero(self.live < 0).tolist(), self.new.namesakes(self.old), []
        kept = {name for name in weights if name in wanted} | {*_LACKS, *_OTHERS, "exact", "words_found"}
        for numbers in chunks_of(moved, PAGES_AT_ONCE):
            parts.append(self._linked(numbers, namesakes[numbers].tolist(), CANDIDATES).folded(weights, kept).contenders(weights))
            advance(len(numbers))
        advance(len(self.live) - len(moved))
        links = joined(parts or [self._linked([], [], 0).folded(weights, kept)])
        del parts, namesakes
        sure = self._with_rivals(links).shares(weights) >= PAIRED
        paired = dict(zip(links.old[sure].tolist(), links.new[sure].tolist(), strict=True))
        ids = Identifiers(self.old.layouts, self.new.pages.layouts, paired)
        if shared := {(at, page): code for at in moved for page, code in ids.successors(self.old.layouts[at])}:
            unknown, more = shared.keys() - zip(links.old.tolist(), links.new.tolist(), strict=True), defaultdict(list)
            for at, page in (pair for pair in shared if pair in unknown):
                more[at].append(page)
            others = (
                self._linked(own, [more[at] for at in own], 0).folded(weights, kept) for own in chunks_of(more, PAGES_AT_ONCE)
            )
            links = joined([links, *others])
            pairs = links.old.tolist(), links.new.tolist()
            links.values["same_id"] = np.fromiter(map(shared.__contains__, zip(*pairs, strict=True)), bool)
            has_another = map(ids.has_another, map(self.old.layouts.__getitem__, pairs[0]), pairs[1])
            links.values["other_id"] = ~links.values["same_id"] & np.fromiter(has_another, bool)
        links.values["odd_folder"] = self._odd_folders(links, paired)
        return self._with_rivals(links), shared

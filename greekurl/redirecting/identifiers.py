"""Ids and product codes, which count only once the two lists show that they carry over."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from greekurl.matching.layouts import Layout

MOST_SHARING = 6  # new pages with one id, as in several languages
FEWEST_AGREEING, LEAST_AGREEMENT = 2, 0.6
FEWEST_FOUND, MOST_BY_CHANCE = 3, 0.2
UNMISTAKABLE = 6  # characters

Route = tuple[str, str]  # where an id stands in an old URL, and where in a new one


def _neighbours(code: str) -> list[str]:
    """Ids that are as likely to be there by chance."""
    return [str(int(code) + step).zfill(len(code)) for step in (-1, 1)] if code.isdecimal() and len(code) < 19 else []


class Identifiers:
    """`paired` has the old pages that words alone tie to a new one.

    Ids carry over if those pairs share them. With no such pairs, they do if old ones turn up far oftener than their neighbours.
    """

    def __init__(self, old: Sequence[Layout], new: Sequence[Layout], paired: Mapping[int, int]) -> None:
        self._new, self._pages = new, defaultdict[str, list[tuple[int, str]]](list)
        for page, layout in enumerate(new):
            for place, code in layout.codes:
                self._pages[code].append((page, place))
        found, by_chance, agreeing, compared, long = (Counter[Route]() for _ in range(5))
        for number, layout in enumerate(old):
            for place, code in layout.codes:
                for route in {(place, theirs) for _, theirs in self._holders(code)}:
                    found[route] += 1
                    long[route] += len(code) >= UNMISTAKABLE
                by_chance.update((place, theirs) for other in _neighbours(code) for _, theirs in self._holders(other)[:1])
                for theirs, other in new[paired[number]].codes if number in paired else ():
                    compared[place, theirs] += 1
                    agreeing[place, theirs] += code == other

        def carries_over(route: Route) -> bool:
            if agreeing[route] < LEAST_AGREEMENT * compared[route]:
                return False
            is_beyond_chance = by_chance[route] / 2 <= MOST_BY_CHANCE * found[route] and found[route] >= FEWEST_FOUND
            return agreeing[route] >= FEWEST_AGREEING or is_beyond_chance or long[route] == found[route]

        self._routes = set(filter(carries_over, found))

    def _holders(self, code: str) -> Sequence[tuple[int, str]]:
        holders = self._pages.get(code, ())
        return holders if len(holders) <= MOST_SHARING else ()

    def successors(self, layout: Layout) -> Iterator[tuple[int, str]]:
        """The new pages that have an old one's id, each with that id."""
        for place, code in layout.codes if self._routes else ():
            yield from ((page, code) for page, theirs in self._holders(code) if (place, theirs) in self._routes)

    def has_another(self, layout: Layout, page: int) -> bool:
        return any((place, theirs) in self._routes for place, _ in layout.codes for theirs, _ in self._new[page].codes)

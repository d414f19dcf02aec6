"""How a site lays its URLs out: the locale, the folders, the page's own name, and the ids around that."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import msgspec

from greekurl.engine.engine import Engine
from greekurl.matching.site_rules import site_rules
from greekurl.urls.identity import Address

FEWEST_ALIKE = 3  # URLs, to show a pattern
LEAST_SHARE, LEAST_DISTINCT = 0.5, 0.7
SURE_ID = 5  # digits
_LEAD = re.compile(r"(\d+)[-_:](?=.*[a-zA-Z%])")
_TAIL = re.compile(r"[-_.,]([a-zA-Z]{0,3})-?(\d+)$")
_WORDY = re.compile(r"%[CDEF]|[a-z]{2}", re.IGNORECASE)
_CODE = re.compile(r"(?=.*\d)[a-z]{0,4}[-_]?\d[\da-f]*(?:[-_]\d+)*", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")


class Layout(msgspec.Struct, gc=False):
    """Its text is as a browser sends it. `stem`, `lead`, `name`, `tail` and `rest` make up the path."""

    address: Address
    locale: str  # empty if none is named
    folders: str
    stem: str  # all before the segment that names the page
    lead: str  # an id before the name, with its separator
    name: str
    tail: str  # one after it
    rest: str
    words: str  # the values of parameters, and a fragment, that may name the page too
    codes: tuple[tuple[str, str], ...]  # whatever may be an id, with where it stands

    @property
    def is_home(self) -> bool:
        return not (self.name or self.words or self.codes or self.folders)


class Layouts:
    def __init__(self, engine: Engine) -> None:
        lists, self._rules = engine.model.lists, site_rules()
        self._extensions = lists["page_extensions"] | lists["extensions"]
        self._locales = {**{code: code for code in lists["languages"]}, **dict.fromkeys(lists["greek_languages"], "el")}
        self._sort = lru_cache(20_000)(self._segment_sort)

    def _locale(self, text: str) -> str:
        return self._locales.get(text.lower().replace("_", "-").partition("-")[0], "") if len(text) <= 5 else ""

    def _segment_sort(self, segment: str) -> str:
        if _CODE.fullmatch(segment):
            return "code"
        return "name" if _WORDY.search(segment) and segment.lower().partition(".")[0] not in self._rules.machinery else ""

    def _of_query(self, query: str, codes: list[tuple[str, str]]) -> tuple[str, str]:
        """Its words and its locale."""
        words, locale = [], ""
        for name, _, value in (pair.partition("=") for pair in query.split("&")):
            if name.lower() in self._rules.locale_parameters:
                locale = self._locale(value)
            elif name.lower() in self._rules.machinery_parameters:
                continue
            elif _CODE.fullmatch(value):
                codes.append((name + "=", value.lower()))
            else:
                lead = _LEAD.match(value)
                codes += [(name + "=", lead[1])] if lead else []
                words.append(value[lead.end() :] if lead else value)
        return "-".join(words), locale

    def of(self, address: Address) -> Layout:
        """Ids are still in its name."""
        path = address.sent_path
        body, dot, extension = path.rstrip("/").rpartition(".")
        segments = (body if dot and extension.lower() in self._extensions else path.rstrip("/")).split("/")[1:]
        locale = next(filter(None, map(self._locale, segments[: 1 + path.startswith("/index.")])), "")
        sorts = ["" if locale and at < 2 and self._locale(each) else self._sort(each) for at, each in enumerate(segments)]
        own = max((at for at, sort in enumerate(sorts) if sort == "name"), default=-1)
        codes = [(f"/{len(sorts) - at}", segments[at].lower()) for at, sort in enumerate(sorts) if sort == "code"]
        name, stem = (segments[own], "/".join(["", *segments[:own], ""])) if own >= 0 else ("", "/")
        codes += [
            (side, match[match.lastindex or 0]) for side, match in (("-", _LEAD.match(name)), ("+", _TAIL.search(name))) if match
        ]
        words, named = self._of_query(address.query, codes) if address.query else ("", "")
        words += "-" + address.route.lstrip("!").replace("/", "-") if address.route else ""
        folders = "/".join(
            [each for each, sort in zip(segments[: max(own, 0)], sorts, strict=False) if sort == "name" or len(each) == 1]
        )
        return Layout(address, locale or named, folders, stem, "", name, "", path[len(stem) + len(name) :], words, tuple(codes))


def _patterns(layouts: Sequence[Layout], pattern: re.Pattern[str]) -> set[tuple[str, str, str]]:
    """The hosts, folders and letters under which a number in this place is an id: most names have one, and few the same."""
    sizes, numbers = Counter[tuple[str, str]](), defaultdict[tuple[str, str], list[re.Match[str]]](list)
    for layout in layouts:
        place = (layout.address.host, layout.folders.partition("/")[0])
        sizes[place] += 1
        if match := pattern.search(layout.name) if pattern is _TAIL else pattern.match(layout.name):
            numbers[place].append(match)
    found = set()
    for (host, folder), own in numbers.items():
        is_usual = len(own) >= max(FEWEST_ALIKE, LEAST_SHARE * sizes[host, folder])
        if is_usual and len({match[0] for match in own}) >= LEAST_DISTINCT * len(own):
            letters = Counter(match[1] if pattern is _TAIL else "" for match in own)
            # A letter before the number marks an id all over its site.
            found |= {(host, "*" if each else folder, each) for each, count in letters.items() if count >= FEWEST_ALIKE}
    return found


def part_ids(layouts: Iterable[Layout]) -> None:
    """Move each name's ids into `lead` and `tail`, as far as the site's own URLs show them to be ids."""
    numbered = [layout for layout in layouts if layout.name]
    leads, tails = _patterns(numbered, _LEAD), _patterns(numbered, _TAIL)
    for layout in numbered:
        if not layout.codes:
            continue
        host, folder = layout.address.host, layout.folders.partition("/")[0]
        lead = _LEAD.match(layout.name)
        if lead and ((host, folder, "") in leads or (len(lead[1]) >= 3 and not _YEAR.fullmatch(lead[1]))):
            layout.lead, layout.name = lead[0], layout.name[lead.end() :]
        tail = _TAIL.search(layout.name)
        if tail and ((host, "*" if tail[1] else folder, tail[1]) in tails or len(tail[2]) >= SURE_ID):
            start = tail.start() if len(tail[1]) < 3 or (host, "*", tail[1]) in tails else tail.start(2) - 1
            layout.tail, layout.name = layout.name[start:], layout.name[:start]

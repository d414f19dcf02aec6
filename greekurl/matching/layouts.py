"""How a site lays its URLs out: the locale, the folders, the page's own name, and the ids around that."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import msgspec

from greekurl.engine.engine import Engine
from greekurl.matching.site_rules import site_rules
from greekurl.text.patterns import Patterns
from greekurl.text.search_key import key_of
from greekurl.urls.identity import Address

FEWEST_ALIKE = 3  # URLs, to show a pattern
LEAST_SHARE, LEAST_DISTINCT = 0.5, 0.7
SURE_ID = 5  # digits
_LEAD = re.compile(r"(\d+)[-_:](?=.*[a-zA-Z%])")
_TAIL = re.compile(r"[-_.,]([a-zA-Z]{0,3})-?(\d+)$")
_WORDY = re.compile(r"%[CDEF]|[a-z]{2}", re.IGNORECASE)
_CODE = re.compile(r"(?=.*\d)([a-z]{0,4})([-_]?)\d[\da-f]*(?:[-_]\d+)*", re.IGNORECASE)
_DIGITS = Patterns("0123456789")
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


Place = tuple[str, str]  # a host, and a first folder
Finder = Callable[[str], re.Match[str] | None]


def _place(layout: Layout) -> Place:
    return layout.address.host, layout.folders.partition("/")[0]


def _lead(name: str) -> re.Match[str] | None:
    return _LEAD.match(name) if name[:1].isdigit() else None


def _tail(name: str) -> re.Match[str] | None:
    return _TAIL.search(name, max(len(name.rstrip("0123456789")) - 5, 0)) if name[-1:].isdigit() else None


class Layouts:
    def __init__(self, engine: Engine) -> None:
        lists, self._rules = engine.model.lists, site_rules()
        self._texts: dict[str, str] = {}
        self._extensions = lists["page_extensions"] | lists["extensions"]
        self._locales = {**{code: code for code in lists["languages"]}, **dict.fromkeys(lists["greek_languages"], "el")}

    def _once(self, text: str) -> str:
        """Many pages have the same folders, and need only one copy."""
        return self._texts.setdefault(text, text)

    def _locale(self, text: str) -> str:
        return self._locales.get(text.lower().replace("_", "-").partition("-")[0], "") if len(text) <= 5 else ""

    def _is_code(self, text: str) -> bool:
        """In meli-10011 the letters are a word, and in sku-10011 they are not."""
        found = _CODE.fullmatch(text)
        return found is not None and (len(found[1]) < 3 or not found[2] or found[1].lower() in self._rules.machinery)

    def _names_the_page(self, parameter: str, value: str) -> bool:
        is_machinery = value.lower() in self._rules.machinery or key_of(value) in self._rules.kinds
        return parameter in self._rules.naming_parameters and _WORDY.search(value) is not None and not is_machinery

    def _segment_sort(self, segment: str) -> str:
        if _DIGITS.occur_in(segment) and self._is_code(segment):
            return "code"
        return "name" if _WORDY.search(segment) and segment.lower().partition(".")[0] not in self._rules.machinery else ""

    def _of_query(self, query: str, codes: list[tuple[str, str]]) -> tuple[str, str]:
        """Its words and its locale."""
        words, locale = [], ""
        for name, _, value in (pair.partition("=") for pair in query.split("&")):
            if name.lower() in self._rules.locale_parameters:
                locale = self._locale(value)
            elif name.lower() in self._rules.machinery_parameters and not self._names_the_page(name.lower(), value):
                continue
            elif self._is_code(value):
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
        locale = self._locale(segments[0]) if segments else ""
        if not locale and len(segments) > 1 and path.startswith("/index."):
            locale = self._locale(segments[1])
        own, codes, folders, passed = -1, [], list[str](), 0
        for at, segment in enumerate(segments):
            sort = "" if locale and at < 2 and self._locale(segment) else self._segment_sort(segment)
            if sort == "code":
                codes.append((f"/{len(segments) - at}", segment.lower()))
            elif sort:
                own, passed = at, len(folders)
            if sort == "name" or len(segment) == 1:
                folders.append(segment)
        name, stem = (segments[own], "/".join(["", *segments[:own], ""])) if own >= 0 else ("", "/")
        if lead := _lead(name):
            codes.append(("-", lead[1]))
        if tail := _tail(name):
            codes.append(("+", tail[2]))
        words, named = self._of_query(address.query, codes) if address.query else ("", "")
        words += "-" + address.route.lstrip("!").replace("/", "-") if address.route else ""
        rest = path[len(stem) + len(name) :]
        return Layout(
            address,
            locale or named,
            self._once("/".join(folders[:passed])),
            self._once(stem),
            "",
            name,
            "",
            rest,
            words,
            tuple(codes),
        )


def _patterns(layouts: Sequence[Layout], sizes: Mapping[Place, int], find: Finder) -> set[tuple[str, str, str]]:
    """The hosts, folders and letters under which a number in this place is an id: most names have one, and few the same."""
    numbers = defaultdict[Place, list[re.Match[str]]](list)
    for layout in layouts:
        if match := find(layout.name):
            numbers[_place(layout)].append(match)
    found = set()
    for (host, folder), own in numbers.items():
        is_usual = len(own) >= max(FEWEST_ALIKE, LEAST_SHARE * sizes[host, folder])
        if is_usual and len({match[0] for match in own}) >= LEAST_DISTINCT * len(own):
            letters = Counter(match[1] if find is _tail else "" for match in own)
            # A letter before the number marks an id all over its site.
            found |= {(host, "*" if each else folder, each) for each, count in letters.items() if count >= FEWEST_ALIKE}
    return found


def part_ids(layouts: Iterable[Layout]) -> None:
    """Move each name's ids into `lead` and `tail`, as far as the site's own URLs show them to be ids."""
    named = [layout for layout in layouts if layout.name]
    numbered = [layout for layout in named if layout.codes]
    sizes = Counter(map(_place, named if numbered else ()))
    leads, tails = _patterns(numbered, sizes, _lead), _patterns(numbered, sizes, _tail)
    for layout in numbered:
        host, folder = _place(layout)
        lead = _lead(layout.name)
        if lead and ((host, folder, "") in leads or (len(lead[1]) >= 3 and not _YEAR.fullmatch(lead[1]))):
            layout.lead, layout.name = lead[0], layout.name[lead.end() :]
        tail = _tail(layout.name)
        if tail and ((host, "*" if tail[1] else folder, tail[1]) in tails or len(tail[2]) >= SURE_ID):
            start = tail.start() if len(tail[1]) < 3 or (host, "*", tail[1]) in tails else tail.start(2) - 1
            layout.tail, layout.name = layout.name[start:], layout.name[:start]
        # A short number that stays in the name is part of it, as the -1 of a second page with one title is.
        stays = {"-": not layout.lead, "+": not layout.tail}
        layout.codes = tuple((place, code) for place, code in layout.codes if len(code) > 2 or not stays.get(place))

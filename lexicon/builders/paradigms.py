"""Find the nouns and adjectives whose declensions the vocabulary holds."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from greekurl.model import layout
from greekurl.text.letters import accent_index, fold

MASCULINE, FEMININE, NEUTER = range(3)
# Folded endings: the singular's nominative, genitive, accusative and vocative, then the plural's first three.
NOUNS = {
    MASCULINE: (
        "οσ ου ο ε οι ων ουσ",
        "ασ α α α εσ ων εσ",
        "ησ η η η εσ ων εσ",
        "ασ α α α αδεσ αδων αδεσ",
        "ησ η η η ηδεσ ηδων ηδεσ",
        "εσ ε ε ε εδεσ εδων εδεσ",
        "ουσ ου ου ου ουδεσ ουδων ουδεσ",
        "εασ εα εα εα εισ εων εισ",
    ),
    FEMININE: (
        "α ασ α α εσ ων εσ",
        "η ησ η η εσ ων εσ",
        "η ησ η η εισ εων εισ",
        "α ασ α α αδεσ αδων αδεσ",
        "ου ουσ ου ου ουδεσ ουδων ουδεσ",
    ),
    NEUTER: (
        "ο ου ο ο α ων α",
        "ι ιου ι ι ια ιων ια",
        "υ υου υ υ υα υων υα",
        "μα ματοσ μα μα ματα ματων ματα",
        "οσ ουσ οσ οσ η ων η",
        "ιμο ιματοσ ιμο ιμο ιματα ιματων ιματα",
        "ασ ατοσ ασ ασ ατα ατων ατα",
        "ον οντοσ ον ον οντα οντων οντα",
    ),
}
ADJECTIVES = (
    (NOUNS[MASCULINE][0], NOUNS[FEMININE][1], NOUNS[NEUTER][0]),
    (NOUNS[MASCULINE][0], NOUNS[FEMININE][0], NOUNS[NEUTER][0]),
    ("υσ ιου υ υ ιοι ιων ιουσ", "ια ιασ ια ια ιεσ ιων ιεσ", "υ ιου υ υ ια ιων ια"),
    ("ησ ουσ η η εισ ων εισ", "ησ ουσ η η εισ ων εισ", "εσ ουσ εσ εσ η ων η"),
    ("ων οντοσ οντα ων οντεσ οντων οντεσ", "ουσα ουσασ ουσα ουσα ουσεσ ουσων ουσεσ", "ον οντοσ ον ον οντα οντων οντα"),
)
_REGULAR = (
    ("(?:ικ|ϊκ|[ωησ]τ)", "ός ού ό οί ών ούς ή ής ές ά"),
    ("(?:μέν)", "ος ου ο οι ων ους η ης ες α"),
    ("(?:ισμ|ασμ)", "ός ού ό οί ών ούς"),
    ("λόγ", "ος ου ο οι ων ους"),
    ("(?:[ίϊ]τιδ|ότητ|[^ε]ί|θεραπεί)", "α ας ες"),
    ("[σξψ]", "η ης"),
)
_CELLS = ((0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1))  # case and number


class Paradigm(NamedTuple):
    trait: int
    head: str  # the lemma's ending
    slots: dict[str, int]  # by ending
    needed: tuple[str, ...]


class Declension(NamedTuple):
    lemma: str
    paradigm: int
    forms: dict[str, str]  # with their endings


def slot(case: int, number: int, gender: int) -> int:
    return 1 << 6 * case + 3 * number + gender


def _paradigm(trait: int, rows: dict[int, str]) -> Paradigm:
    slots: defaultdict[str, int] = defaultdict(int)
    for gender, row in rows.items():
        for (case, number), ending in zip(_CELLS, row.split(), strict=True):
            slots[ending] |= slot(case, number, gender)
            if trait == layout.NOUN and row.startswith("οσ ου "):  # η οδός, η γιατρός
                slots[ending] |= slot(case, number, FEMININE)
    split = [row.split() for row in rows.values()]
    needed = (
        (split[0][1], split[0][4]) if trait == layout.NOUN else (split[0][4], split[1][0], split[1][4], split[2][0], split[2][4])
    )
    return Paradigm(trait, split[0][0], dict(slots), needed)


PARADIGMS = [
    *(_paradigm(layout.NOUN, {gender: row}) for gender, rows in NOUNS.items() for row in rows),
    *(_paradigm(layout.ADJECTIVE, dict(enumerate(rows))) for rows in ADJECTIVES),
]


def _accent_fits(lemma: str, form: str, stem_size: int, paradigm: Paradigm, ending: str) -> bool:
    """The accent stays, or moves toward a genitive's or a longer ending."""
    own, other = accent_index(lemma), accent_index(form)
    if own >= stem_size or own < 0:
        return other >= stem_size or other < 0
    may_move = (
        paradigm.slots[ending] & layout.GENITIVE or ending == "ουσ" or len(ending) > len(paradigm.head) + 1 or ending == "η"
    )
    return other == own or (other > own and bool(may_move) and (paradigm.trait == layout.NOUN or paradigm.head != "οσ"))


def _declensions(words: Iterable[str], listed: Container[str]) -> Iterator[Declension]:
    by_fold = defaultdict(list)
    for word in words:
        by_fold[fold(word)].append(word)
    for number, paradigm in enumerate(PARADIGMS):
        for key in [key for key in by_fold if key.endswith(paradigm.head) and len(key) > len(paradigm.head)]:
            stem = key.removesuffix(paradigm.head)
            if not any(stem + ending in by_fold for ending in paradigm.needed):
                continue
            for lemma in by_fold[key]:
                forms = {
                    form: ending
                    for ending in paradigm.slots
                    for form in by_fold.get(stem + ending, ())
                    if form == lemma or (ending != paradigm.head and _accent_fits(lemma, form, len(stem), paradigm, ending))
                }
                if paradigm.head in ("α", "η", "ασ", "ησ") and any(
                    form.endswith("ών") for form in forms
                ):  # χωρών is of χώρα, and χώρων of χώρος
                    forms = {form: ending for form, ending in forms.items() if ending != "ων" or form.endswith("ών")}
                lacking = len(set(paradigm.needed) - set(forms.values()))
                if lacking <= (lemma in listed and paradigm.trait == layout.NOUN and paradigm.head != "ου"):
                    yield Declension(lemma, number, forms)


def find_declensions(words: Iterable[str], nouns: Container[str], lemmas: Mapping[str, str]) -> list[Declension]:
    """Forms of other words often look like a declension by chance, so the dictionaries decide between those that overlap.

    `nouns` are a dictionary's nouns, and `lemmas` another's lemma for each form.
    """
    found = list(_declensions(words, nouns))
    regular = {form for each in found if _is_regular_adjective(each) for form in each.forms}

    def rank(declension: Declension) -> int:
        lemma, is_own = declension.lemma, lemmas.get(declension.lemma, declension.lemma) == declension.lemma
        if PARADIGMS[declension.paradigm].trait == layout.ADJECTIVE:
            return 2 if _is_regular_adjective(declension) or lemmas.get(lemma) == lemma else is_own
        return 2 * (lemma in nouns and (is_own or lemma.endswith("ική"))) if lemma in regular else 2 if lemma in nouns else is_own

    ranks = list(map(rank, found))
    holders = defaultdict(list)
    for number, declension in enumerate(found):
        for form in declension.forms:
            holders[form].append(number)

    def is_chance(number: int) -> bool:
        own = found[number]
        for other in (found[each] for each in holders[own.lemma] if each != number and ranks[each] >= ranks[number]):
            if other.lemma == own.lemma and own.forms.keys() <= other.forms.keys():
                if (len(own.forms), other.paradigm) < (len(other.forms), own.paradigm):
                    return True
            elif ranks[number] < 2 and own.forms.keys() < other.forms.keys():
                return True
        borrowed = sum(any(ranks[each] > ranks[number] for each in holders[form]) for form in own.forms)
        return 2 * borrowed >= len(own.forms)

    return [declension for number, declension in enumerate(found) if not is_chance(number)]


def _is_regular_adjective(declension: Declension) -> bool:
    paradigm = PARADIGMS[declension.paradigm]
    return (
        paradigm.trait == layout.ADJECTIVE
        and paradigm.head == "οσ"
        and len(set(declension.forms.values())) >= len(paradigm.slots) - 2
    )


def regular_forms(word: str) -> list[str]:
    """Its other forms, if its ending leaves no doubt of its declension."""
    for before, endings in _REGULAR:
        if match := re.fullmatch(f"(..+{before})(?:{endings.replace(' ', '|')})", word):
            return [match[1] + ending for ending in endings.split()]
    return []

"""What is wrong with one page's slug, and how much it matters."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from greekurl.matching.comparing import Comparison
from greekurl.matching.terms import IS_KNOWN, IS_LATIN, IS_PLACE, NEGATION, WORD, Term

FindingKind = Literal["words-differ", "numbers-differ", "cut-short", "no-words", "mixed-spelling", "competes"]
Severity = Literal["error", "warning", "note"]
FEWEST_TO_JUDGE = 2  # words of a slug, and of its title, for the two to be on different subjects
LONG_TITLE = 5  # words
_YEAR = re.compile(r"(?:19|20)\d\d")


class AuditFinding(msgspec.Struct, frozen=True, gc=False):
    kind: FindingKind
    detail: str
    severity: Severity = "warning"


def _listed(terms: Sequence[Term]) -> str:
    return ", ".join(dict.fromkeys(term.text for term in terms))


def _of_words(found: Comparison, follows_titles: bool) -> AuditFinding:
    strange, unsaid = found.strange, found.unsaid
    lacks = f"the slug has {_listed(strange)}, which the title lacks"
    if pair := found.contradiction:
        return AuditFinding("words-differ", f"the slug says {pair[0].text}, and the title {pair[1].text}", "error")
    if not found.agreed:
        # A translation that the glosses lack is no proof, so both sides must be in one language.
        in_greek = sum(not term.kind & IS_LATIN for term in unsaid)
        is_greek = in_greek * 2 > len(unsaid) or in_greek >= LONG_TITLE - 1
        telling = [term for term in strange if bool(term.kind & IS_LATIN) != is_greek]
        # A long title would have had the word of a folder or of the site's name, were it on that subject.
        excused = found.excused if telling and len(unsaid) >= LONG_TITLE else 0
        if min(len(telling) + excused, len(unsaid)) >= FEWEST_TO_JUDGE:
            return AuditFinding("words-differ", f"the slug is on another subject than the title: {_listed(strange)}", "error")
        return AuditFinding(
            "words-differ", lacks, "warning" if telling and len(unsaid) >= FEWEST_TO_JUDGE and follows_titles else "note"
        )
    is_swap = found.agreed >= FEWEST_TO_JUDGE and len(strange) == 1 and len(unsaid) == 1
    if is_swap and (strange[0].kind & unsaid[0].kind & IS_PLACE or (_is_brand(strange[0]) and _is_brand(unsaid[0]))):
        return AuditFinding("words-differ", f"the slug says {strange[0].text}, and the title {unsaid[0].text}", "error")
    is_mostly_strange = len(strange) >= 2 * found.agreed + 1 and len(unsaid) > found.agreed
    matters = is_swap or follows_titles or is_mostly_strange or any(term.kind & NEGATION for term in strange)
    return AuditFinding("words-differ", lacks, "warning" if matters else "note")


def _is_brand(term: Term) -> bool:
    return term.kind & (WORD | IS_LATIN | IS_KNOWN) == WORD | IS_LATIN


def findings_of(found: Comparison, follows_titles: bool) -> Iterator[AuditFinding]:
    """`follows_titles` says that the site's slugs nearly always spell their titles, so that any other word stands out."""
    if found.strange:
        yield _of_words(found, follows_titles)
    if found.numbers and found.other_numbers:
        detail = f"the slug has {', '.join(found.numbers)}, and the title {', '.join(found.other_numbers)}"
        years = {bool(_YEAR.fullmatch(number)) for number in (*found.numbers, *found.other_numbers)}
        is_size = years == {False} and found.agreed > len(found.strange)
        yield AuditFinding(
            "numbers-differ", detail, "error" if is_size else "warning" if years == {True} or follows_titles else "note"
        )
    elif found.numbers:
        yield AuditFinding("numbers-differ", f"the slug has {', '.join(found.numbers)}, which the title lacks", "note")
    if found.cut:
        yield AuditFinding("cut-short", "the slug ends in {}, which is only the start of {}".format(*found.cut), "note")

"""What is wrong with one page's slug, and how much it matters."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from greekurl.matching.comparing import Comparison
from greekurl.matching.site_rules import site_rules
from greekurl.matching.traits import Class, Traits

FindingKind = Literal["words-differ", "numbers-differ", "cut-short", "no-words", "mixed-spelling", "competes", "garbled-title"]
Severity = Literal["error", "warning", "note"]
FEWEST_TO_JUDGE = 2  # words that agree, for one that does not to be a swap
CONTRASTS = (Class.COLOUR, Class.FLAVOUR, Class.WEARER, Class.MODEL)
# Greek in a one-byte encoding that was read as Latin-1, and Greek in UTF-8 that was read as either.
GARBLED = re.compile("[À-þ]{4}|(?:[ÎÏ][^\\x00-\\x7f]){2}|(?:[ΞΟ][^\\x00-\\x7fΑ-Ωα-ω]).?.?[ΞΟ][^\\x00-\\x7fΑ-Ωα-ω]|\ufffd{3}")


class AuditFinding(msgspec.Struct, frozen=True, gc=False):
    kind: FindingKind
    detail: str
    severity: Severity = "warning"


def _listed(terms: Sequence[Traits]) -> str:
    return ", ".join(dict.fromkeys(each.term.written for each in terms))


def _is_brand(traits: Traits) -> bool:
    return traits.kind == Class.WORD and not traits.is_greek and not traits.is_known


def _clash(found: Comparison) -> tuple[Traits, Traits] | None:
    """A strange word and an unsaid one that are two colours, say. Or they alone differ, and are two places or two brands."""
    pairs = [(ours, theirs) for ours in found.strange for theirs in found.unsaid if ours.kind == theirs.kind]
    is_swap = found.agreed >= FEWEST_TO_JUDGE and len(found.strange) == len(found.unsaid) == 1
    is_name = is_swap and pairs and (pairs[0][0].kind == Class.PLACE or all(map(_is_brand, pairs[0])))
    return next((pair for pair in pairs if is_name or (pair[0].kind in CONTRASTS and found.agreed)), None)


def _of_words(found: Comparison, follows_titles: bool) -> AuditFinding:
    if pair := _clash(found):
        return AuditFinding(
            "words-differ", f"the slug says {pair[0].term.written}, and the title {pair[1].term.written}", "error"
        )
    if found.probability < site_rules().thresholds["other_page"]:
        return AuditFinding("words-differ", f"the slug is on another subject than the title: {_listed(found.strange)}", "error")
    is_swap = found.agreed >= FEWEST_TO_JUDGE and len(found.strange) == len(found.unsaid) == 1
    is_denial = any(ours.kind == Class.NEGATION and not ways for ours, ways in found.ways.items())
    matters = is_swap or is_denial or (follows_titles and (found.agreed or any(each.is_greek for each in found.strange)))
    return AuditFinding(
        "words-differ", f"the slug has {_listed(found.strange)}, which the title lacks", "warning" if matters else "note"
    )


def _of_numbers(found: Comparison, follows_titles: bool) -> AuditFinding:
    """A year is set only against a year, since any other number beside one is likelier an id."""
    for is_year in (False, True):
        ours, theirs = (
            [each for each in own if (each.kind == Class.YEAR) == is_year] for own in (found.numbers, found.other_numbers)
        )
        if ours and theirs:
            is_size = not is_year and found.agreed > len(found.strange)
            severity: Severity = "error" if is_size else "warning" if is_year or follows_titles else "note"
            return AuditFinding("numbers-differ", f"the slug has {_listed(ours)}, and the title {_listed(theirs)}", severity)
    return AuditFinding("numbers-differ", f"the slug has {_listed(found.numbers)}, which the title lacks", "note")


def findings_of(found: Comparison, follows_titles: bool) -> Iterator[AuditFinding]:
    """`follows_titles` says that the site's slugs nearly always spell their titles, so that any other word stands out."""
    if found.strange:
        yield _of_words(found, follows_titles)
    if found.numbers:
        yield _of_numbers(found, follows_titles)
    if found.cut:
        yield AuditFinding("cut-short", "the slug ends in {}, which is only the start of {}".format(*found.cut), "note")

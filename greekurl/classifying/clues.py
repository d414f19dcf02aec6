"""What a solved URL offers a classifier."""

from itertools import pairwise
from typing import NamedTuple

import msgspec

from greekurl.classifying.institutions import Institutions
from greekurl.extraction.extractor import Extractor
from greekurl.urls.parts import SplitUrl

LEAST_SHARE = 0.1  # of the readings, for a word to count
LONGEST_SECTION = 24  # characters


class Clue(msgspec.Struct, frozen=True, gc=False):
    """A likely word, a pair of words, the host's suffix, or the shape of the whole."""

    text: str
    lemma: str
    kind: str  # a word's, or else "guess", "pair", "suffix" or "shape"
    part: str  # a word's, or "section" for a short path segment


class ClueKinds(NamedTuple):
    pairs: bool = False
    former_lemmas: bool = False  # those that a category model of format 1 was made with
    institutions: Institutions | None = None
    subjects: bool = False


def url_clues(extractor: Extractor, split: SplitUrl, kinds: ClueKinds) -> list[tuple[Clue, float]]:
    """Each clue, with the share of the readings that have it."""
    solution, clues, lemmas = extractor.solve(split), [], {}
    for word in solution.likely_words(LEAST_SHARE):
        naming, phrase = word.naming, word.phrase
        lemma = lemmas[naming.text] = (kinds.former_lemmas and naming.former_lemma) or naming.lemma
        part = "section" if phrase.is_folder and len(phrase.text) <= LONGEST_SECTION else phrase.part
        clues.append((Clue(naming.text, lemma, "guess" if naming.guessed else naming.kind, part), word.share))
    for first, second in pairwise(extractor.keyword_filter.content_words(solution.words()) if kinds.pairs else ()):
        if first.part == second.part:
            lemma = " ".join(lemmas.get(each.text, each.lemma) for each in (first, second))
            clues.append((Clue(f"{first.text} {second.text}", lemma, "pair", first.part), 1.0))
    if kinds.institutions and (shape := kinds.institutions.shape_of(split)):
        clues.append((Clue(shape.evidence, shape.name, "shape", "host"), 1.0))
    if kinds.subjects and clues:
        shares = zip(extractor.model.subjects, solution.subject_shares(), strict=False)
        clues += [(Clue("", subject, "shape", "document"), share) for subject, share in shares if share >= LEAST_SHARE]
    if split.suffix:
        clues.append((Clue("." + split.suffix, "", "suffix", "host"), 1.0))
    return clues

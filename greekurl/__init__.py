"""Find the Greek words hidden in Latin-letter URLs.

>>> import greekurl
>>> greekurl.keywords("pamediakopes.gr")
['πάμε', 'διακοπές']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from greekurl.errors import DataError, FetchError, GreekurlError, InputError, MissingExtraError, UrlError
from greekurl.extraction.extractor import Extractor, extract, keywords, transliterate
from greekurl.reading.results import Alternative, Result, Word

if TYPE_CHECKING:
    from greekurl.batch.frames import map_dask
    from greekurl.classifying.classifier import Classifier, classify
    from greekurl.classifying.transformer import UrlFeatures as UrlFeatures
    from greekurl.classifying.verdicts import Verdict
    from greekurl.matching.auditing import AuditFinding, AuditRow, audit
    from greekurl.matching.matcher import Match, Matcher
    from greekurl.matching.slugs import slug
    from greekurl.matching.terms import search_keys
    from greekurl.pages.keyphrases import Keyphrase, PagePhrases, phrases

# Imported when first used, so that reading one URL loads nothing else.
_LAZY = {
    "map_dask": "batch.frames",
    **dict.fromkeys(("Classifier", "classify"), "classifying.classifier"),
    **dict.fromkeys(("AuditFinding", "AuditRow", "audit"), "matching.auditing"),
    **dict.fromkeys(("Match", "Matcher"), "matching.matcher"),
    "slug": "matching.slugs",
    "search_keys": "matching.terms",
    "Verdict": "classifying.verdicts",
    "UrlFeatures": "classifying.transformer",  # not in __all__, because it needs an extra
    **dict.fromkeys(("Keyphrase", "PagePhrases", "phrases"), "pages.keyphrases"),
}

__all__ = [
    "Alternative",
    "AuditFinding",
    "AuditRow",
    "Classifier",
    "DataError",
    "Extractor",
    "FetchError",
    "GreekurlError",
    "InputError",
    "Keyphrase",
    "Match",
    "Matcher",
    "MissingExtraError",
    "PagePhrases",
    "Result",
    "UrlError",
    "Verdict",
    "Word",
    "audit",
    "classify",
    "extract",
    "keywords",
    "map_dask",
    "phrases",
    "search_keys",
    "slug",
    "transliterate",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'greekurl' has no attribute {name!r}")
    return getattr(import_module(f"greekurl.{_LAZY[name]}"), name)

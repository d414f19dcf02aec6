"""Find the Greek words hidden in Latin-letter URLs.

>>> import greekurl
>>> greekurl.keywords("pamediakopes.gr")
['πάμε', 'διακοπές']
"""

from greekurl.errors import DataError, FetchError, GreekurlError, InputError, MissingExtraError, UrlError

TYPE_CHECKING = False  # `typing` is slow to import, and until the command has started Ctrl-C prints a traceback
if TYPE_CHECKING:
    from greekurl.api.classifier import Classifier, classify
    from greekurl.api.extractor import Extractor, extract, keywords, transliterate
    from greekurl.api.frames import map_dask, map_pandas
    from greekurl.api.matching import Matcher, audit, redirects, search_keys, slug
    from greekurl.api.pages import phrases
    from greekurl.api.sql import register
    from greekurl.api.transformer import UrlFeatures as UrlFeatures
    from greekurl.classifying.verdicts import Verdict
    from greekurl.matching.auditing import AuditRow
    from greekurl.matching.findings import AuditFinding
    from greekurl.matching.matcher import Match
    from greekurl.pages.keyphrases import Keyphrase, PagePhrases
    from greekurl.reading.results import Alternative, Result, Word
    from greekurl.redirecting.redirects import Redirect

# Each is imported when it is first used, so that reading one URL loads nothing else.
_NAMES = {
    "api.classifier": "Classifier classify",
    "api.extractor": "Extractor extract keywords transliterate",
    "api.frames": "map_dask map_pandas",
    "api.matching": "Matcher audit redirects search_keys slug",
    "api.pages": "phrases",
    "api.sql": "register",
    "api.transformer": "UrlFeatures",  # not in __all__, because it needs an extra
    "classifying.verdicts": "Verdict",
    "matching.auditing": "AuditRow",
    "matching.findings": "AuditFinding",
    "matching.matcher": "Match",
    "pages.keyphrases": "Keyphrase PagePhrases",
    "reading.results": "Alternative Result Word",
    "redirecting.redirects": "Redirect",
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
    "Redirect",
    "Result",
    "UrlError",
    "Verdict",
    "Word",
    "audit",
    "classify",
    "extract",
    "keywords",
    "map_dask",
    "map_pandas",
    "phrases",
    "redirects",
    "register",
    "search_keys",
    "slug",
    "transliterate",
]


def __getattr__(name: str) -> object:
    from importlib import import_module

    for module, names in _NAMES.items():
        if name in names.split():
            return globals().setdefault(name, getattr(import_module(f"greekurl.{module}"), name))
    raise AttributeError(f"module 'greekurl' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""Find the Greek words hidden in Latin-letter URLs.

>>> import greekurl
>>> greekurl.keywords("pamediakopes.gr")
['πάμε', 'διακοπές']
"""

from greekurl.errors import DataError, FetchError, GreekurlError, InputError, MissingExtraError, UrlError
from greekurl.extraction.extractor import Extractor, extract, keywords, transliterate
from greekurl.reading.results import Alternative, Result, Word

__all__ = [
    "Alternative",
    "DataError",
    "Extractor",
    "FetchError",
    "GreekurlError",
    "InputError",
    "MissingExtraError",
    "Result",
    "UrlError",
    "Word",
    "extract",
    "keywords",
    "transliterate",
]

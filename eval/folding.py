"""What users do without greekurl: fold the letters, then compare character n-grams."""

import re
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from sklearn.feature_extraction.text import TfidfVectorizer
from unidecode import unidecode

from greekurl.text.letters import fold

FOLDED = (("ou|oy", "u"), ("th", "8"), ("ch|kh|h|ks", "x"), ("ph", "f"), ("mp|b", "v"), ("ai", "e"), ("[eo]i|y", "i"), ("w", "o"))
_GREEK = str.maketrans("ηυχβ", "iyxv")


def letter_fold(word: str) -> str:
    latin = unidecode(fold(word).translate(_GREEK))
    for spellings, sound in FOLDED:
        latin = re.sub(spellings, sound, latin)
    return re.sub(r"(.)\1+", r"\1", latin)


def _folded(text: str) -> str:
    own = " ".join(urlsplit(text)[2:4]) if "://" in text else text
    return " ".join(map(letter_fold, re.findall(r"[^\W_]+", unquote(own))))


def nearest(texts: Sequence[str], urls: Sequence[str]) -> list[str]:
    """For each text or URL, the URL with the likest TF-IDF of 3- and 4-grams."""
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), preprocessor=_folded)
    pages = vectorizer.fit_transform(urls)
    return [urls[at] for at in (vectorizer.transform(texts) @ pages.T).toarray().argmax(axis=1)]

"""The one tokeniser of prose: titles, queries, pages and corpora."""

import re

from greekurl.text.letters import clean_text
from greekurl.text.sounds import sounds

_RUN = r"[^\W_]+"
# Single letters in any case (Ε.Φ.Κ.Α., τ.μ.), or short runs of capitals (ΠΑ.ΣΟ.Κ.).
_DOTTED = r"(?=..?\.)(?<![^\W_])(?:[^\W\d_](?:\.[^\W\d_])+(?![^\W_])\.?|(?:[A-ZΑ-Ω]{1,2}\.){2,}(?:[A-ZΑ-Ω]{1,2}(?![^\W_]))?)"
# A token of a page. It is a word, which may have dots, hyphens or apostrophes in it, or else a mark.
TOKEN = re.compile(rf"{_DOTTED}|{_RUN}(?:['’&-]{_RUN})*|\S")
_WORD, _ACRONYM, _ENTITY = re.compile(_RUN), re.compile(_DOTTED), re.compile(r"&#?\w{1,10};")
_INNER_APOSTROPHE = re.compile(r"(?<=[A-Za-z])['’](?=[A-Za-z])")
_SIGNED = re.compile(r"(?<![^\W_])(?=\d*[^\W\d_])([^\W_]+)([+#]+)(?![^\W_])")


def _unescaped(entity: re.Match[str]) -> str:
    import html  # its table is slow to load

    return html.unescape(entity[0])


def plain_prose(text: str) -> str:
    """Normalised, and rewritten so that its runs of letters and digits are its words.

    Entities are decoded, a dotted acronym is one word, and a sign that ends a name is spelled out.
    """
    if "&" in text:
        text = _ENTITY.sub(_unescaped, _ENTITY.sub(_unescaped, text))  # exports often escape twice
    text = clean_text(text, plain_latin=True)
    if "." in text:
        text = _ACRONYM.sub(lambda match: match[0].replace(".", "") + " ", text)
    if "+" in text or "#" in text:
        text = _SIGNED.sub(lambda match: " ".join([match[1], *(sounds().signs.get(sign, "") for sign in match[2])]), text)
    return _INNER_APOSTROPHE.sub("", text) if "'" in text or "’" in text else text


def words_of(text: str) -> list[str]:
    return _WORD.findall(plain_prose(text))


def words_in_plain(prose: str) -> list[str]:
    """Of what `plain_prose` gave, or of a part of that."""
    return _WORD.findall(prose)

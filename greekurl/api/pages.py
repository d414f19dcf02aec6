"""A page's keyphrases."""

from pathlib import Path

from greekurl.api.extractor import Extractor, PathName, engine_of
from greekurl.engine.collector import seldom_collecting
from greekurl.errors import InputError
from greekurl.pages.document import read_page
from greekurl.pages.keyphrases import PagePhrases, Rater
from greekurl.pages.markup import parse_html
from greekurl.pages.sources import Loader
from greekurl.pages.weights import EXTENDED, PUBLISHED


@seldom_collecting()
def phrases(
    source: PathName | None = None,
    *,
    html: str | bytes | None = None,
    top: int | None = None,
    published: bool = False,
    encoding: str | None = None,
    allow_private: bool = False,
    extractor: Extractor | None = None,
) -> PagePhrases:
    """The keyphrases of a saved page, of a URL, or of `html`: the `top` best, or else up to nine that stand out.

    `published` rates them exactly as the paper does. `extractor` brings your lexicon or language model.
    """
    rater = Rater(engine_of(extractor), PUBLISHED if published else EXTENDED, top)
    if html is not None and source is None:
        return rater.of_page(read_page(parse_html(html, encoding)))
    if source is None or html is not None:
        raise InputError("give either a source or html")
    with Loader(encoding, allow_private=allow_private) as loader:
        return rater.of_source(loader, source if isinstance(source, str) else Path(source))

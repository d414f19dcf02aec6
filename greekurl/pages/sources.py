"""Get a page from a file or a URL, together with its frames."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from urllib.parse import urlsplit

from greekurl.errors import FetchError, InputError
from greekurl.files.text import find_encoding, open_bytes
from greekurl.pages.document import Page, read_page
from greekurl.pages.links import resolved
from greekurl.pages.markup import LARGEST_PAGE, Markup, parse_html
from greekurl.urls.address import has_scheme

if TYPE_CHECKING:
    from greekurl.fetching.fetcher import Fetcher

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
MOST_FRAMES = 10
MOST_REFRESHES = 3


class Loaded(NamedTuple):
    address: str  # a URL, or a file's URI
    tree: Markup
    page: Page


def with_scheme(url: str) -> str:
    return url if "://" in url else "http://" + url.removeprefix("//")


def read_saved(path: Path, encoding: str | None) -> Markup:
    with open_bytes(path) as stream:
        return parse_html(stream.read(LARGEST_PAGE + 1), encoding)


class Loader(ExitStack):
    """A saved page may lead only to files in its own folder, and a fetched page only to URLs."""

    def __init__(self, encoding: str | None = None, **manners: Any) -> None:
        super().__init__()
        find_encoding(encoding)
        self._encoding, self._manners = encoding, manners
        self._fetcher: Fetcher | None = None

    def __enter__(self) -> Self:
        return self

    @property
    def fetcher(self) -> "Fetcher":
        if self._fetcher is None:
            from greekurl.fetching.fetcher import Fetcher, Manners

            self._fetcher = self.enter_context(Fetcher(Manners(**self._manners)))
        return self._fetcher

    def fetched(self, url: str) -> Loaded:
        for _ in range(MOST_REFRESHES + 1):
            response = self.fetcher.get(url)
            tree = parse_html(response.body, self._encoding, response.charset)
            page = read_page(tree)
            url = resolved(response.url, page.refresh)
            if not url.startswith("http") or url == response.url:
                page.robots = ",".join([page.robots, *response.robots])
                return Loaded(response.url, tree, page)
        raise FetchError(f"more than {MOST_REFRESHES} meta refreshes")

    def _saved(self, path: Path) -> Loaded:
        tree = read_saved(path, self._encoding)
        return Loaded(path.resolve().as_uri(), tree, read_page(tree))

    def typed(self, source: str | Path) -> Loaded:
        """A page that the user named."""
        if not has_scheme(source):
            return self._with_frames(self._saved(Path(source)))
        self.fetcher.trust(str(source))
        return self._with_frames(self.fetched(str(source)))

    def linked(self, origin: str, target: str) -> Loaded:
        if not origin.startswith("file:"):
            return self.fetched(target)
        from urllib.request import url2pathname

        folder, path = (Path(url2pathname(urlsplit(address).path).replace("\0", "")).resolve() for address in (origin, target))
        if not (target.startswith("file:///") and path.is_relative_to(folder.parent) and path.is_file()):
            raise InputError(f"{target} is not a file in the page's folder")
        return self._saved(path)

    def _with_frames(self, top: Loaded) -> Loaded:
        """A frame that cannot be had is left out."""
        seen, waiting = {top.address}, [top]
        while waiting:
            parent = waiting.pop(0)
            for target in (resolved(parent.address, frame) for frame in parent.page.frames):
                if target not in seen and len(seen) <= MOST_FRAMES:
                    seen.add(target)
                    with suppress(FetchError, InputError):
                        waiting.append(self.linked(top.address, target))
                        top.page.blocks += [
                            block for block in waiting[-1].page.blocks if block.role != "title" or not top.page.title
                        ]
        return top

"""The errors that greekurl raises on purpose. Each message names its cause."""


class GreekurlError(Exception):
    """Base class of every error below."""


class UrlError(GreekurlError, ValueError):
    """A string cannot be read as a URL."""


class InputError(GreekurlError, ValueError):
    """A user's file or option cannot be used."""


class InputNote(UserWarning):
    """Part of a file was left unread."""


class DataError(GreekurlError, ValueError):
    """A stored file (model, memo, crawl, phrase list) is damaged or of another kind."""


class FetchError(GreekurlError):
    """A page was refused or could not be fetched."""


class MissingExtraError(GreekurlError, ImportError):
    """A feature needs an optional dependency."""

    def __init__(self, extra: str) -> None:
        super().__init__(extra)
        self.extra = extra

    def __str__(self) -> str:
        return f'this needs the "{self.extra}" extra: run pip install ".[{self.extra}]" in the greekurl folder'


class Unreadable(str):
    """Stands for a line that holds no URL that can be told, so that it is refused in its place."""

    cause: str

    def __new__(cls, line: str, cause: str = "") -> "Unreadable":
        self = super().__new__(cls, line)
        self.cause = cause
        return self

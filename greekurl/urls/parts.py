"""What the splitter makes of a URL."""

import msgspec

from greekurl.text.phrase import Phrase


class SplitUrl(msgspec.Struct, gc=False):
    phrases: list[Phrase]
    greek_odds: float  # the log odds that it is Greek, by its suffix or a locale such as /el/
    scheme: str = ""
    host: str = ""  # in lower case, with punycode decoded
    suffix: str = ""  # public or hosting
    extension: str = ""
    target: str | None = None  # the URL found inside a wrapper

    @property
    def site(self) -> str:
        """The suffix with one label before it, or else the whole host."""
        if not self.suffix or self.host == self.suffix:
            return self.host
        return self.host.removesuffix("." + self.suffix).rpartition(".")[2] + "." + self.suffix

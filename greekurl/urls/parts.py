"""What the splitter makes of a URL."""

import msgspec

from greekurl.text.phrase import Phrase
from greekurl.urls.anatomy import ipv6_address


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
        return site_of(self.host, self.suffix)


def site_of(host: str, suffix: str) -> str:
    """The suffix with one label before it, or else the whole host."""
    if host.startswith("["):
        return ipv6_address(host)
    return host if not suffix or host == suffix else host.removesuffix("." + suffix).rpartition(".")[2] + "." + suffix

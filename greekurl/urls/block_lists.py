"""A line of a block list: a hosts file's, Adblock's or dnsmasq's."""

import re

# Its one group that matches has the hosts.
BLOCKED_HOSTS = re.compile(
    r"(?:0\.0\.0\.0|127\.0\.0\.1|::1?)[ \t]+((?:[^\s#/]++[ \t]*+)+)(?:#.*)?$"
    r"|(?:@@)?\|\|(?:\*\.)?([^\s^$|*]+)(?:[\^$|*]\S*)?$"
    r"|(?:address|server|local)=/([^\s/]+)/\S*$"
)
BLOCK_LIST_COMMENT = re.compile(r"!(?!/)|\[Adblock", re.IGNORECASE)

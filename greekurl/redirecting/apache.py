"""Rules for Apache's mod_rewrite, in a virtual host or in the site's top `.htaccess`. Each tests the client's own request."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from greekurl.redirecting.patterns import host_pattern, request_pattern
from greekurl.redirecting.rules import Lines, Plan, Rule
from greekurl.urls.identity import SLASH_INSIDE

LONGEST_LINE = 8000  # of an .htaccess file
LONGEST_NAME = 255  # bytes of a file's name
_SIMPLE_PATH = re.compile(rb"[\w/.-]+")


def _answer(rule: Rule) -> str:
    """A rule on a path passes the visitor's query on. One on a query drops it, since it named the old page."""
    if rule.target is None:
        return '"-" [G,L]'
    target = quote(rule.target.href, safe="/:?#[]@!$&'()*+,;=%|~^`").replace("%", r"\%").replace("$", r"\$")
    has_own = "?" in target.partition("#")[0]
    query = ",QSD" * (not has_own) if rule.old.query or "#" in target else ",QSA" * has_own
    return f'"{target}" [R=301,L,NE{query}]'


def _lines(rule: Rule) -> list[str]:
    path = rule.old.path
    # The rule's own pattern is tried before its conditions, so where it is plain it spares most requests those.
    is_plain = _SIMPLE_PATH.fullmatch(path) and not rule.has_session
    quick = "^/?" + path[1:].decode().replace(".", r"\.") + "$" if is_plain else "^"
    return [
        *[f'RewriteCond %{{HTTP_HOST}} "^{host_pattern(rule)}(?::[0-9]+)?$" [NC]'] * rule.tests_host,
        f'RewriteCond %{{THE_REQUEST}} "^[A-Z]+ (?:https?://[^/ ]+)?{request_pattern(rule, "[ ]")}"',
        f'RewriteRule "{quick}" {_answer(rule)}',
    ]


def _obstacle(rule: Rule, lines: Sequence[str], in_folder: bool) -> str | None:
    path = rule.old.path
    if max(map(len, lines)) > LONGEST_LINE:
        return "it is too long for Apache"
    if re.search("%00|%(?![0-9a-fA-F]{2})", rule.old.sent_path):
        return "Apache refuses such a path before any rule"
    if "%3f" in (rule.old.sent_path + rule.old.query).lower() and rule.target and "?" in rule.target.href:
        return "Apache refuses to send a URL with %3F to one with a query"
    if in_folder and (SLASH_INSIDE in path or max(map(len, path.split(b"/"))) > LONGEST_NAME):
        return "Apache refuses such a path before it reads .htaccess; use a virtual host"
    return None


def apache_lines(plan: Plan, in_folder: bool = False) -> Lines:
    has_slashes = not in_folder and any(SLASH_INSIDE in rule.old.path for rule in plan.rules)
    written, count, left_out = ["RewriteEngine On", *["AllowEncodedSlashes NoDecode"] * has_slashes], 0, []
    for rule in plan.rules:
        if cause := _obstacle(rule, lines := _lines(rule), in_folder):
            left_out += rule.left_out(cause)
        else:
            written += lines
            count += 1
    return Lines(written, count, left_out)

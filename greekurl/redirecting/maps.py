"""A redirect map in any format, with the rows that it had to leave out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple, get_args

from greekurl.engine.engine import Engine
from greekurl.engine.threads import Advance
from greekurl.redirecting.apache import apache_lines
from greekurl.redirecting.hosted import PLATFORMS, hosted_lines
from greekurl.redirecting.nginx import nginx_lines
from greekurl.redirecting.rules import LeftOut, Lines, Plan, plan_of
from greekurl.tables.escaping import printable
from greekurl.text.letters import encodable
from greekurl.urls.identity import without_credentials

LONGEST_NOTE = 500
_WRITERS: dict[str, Callable[[Plan], Lines]] = {
    "nginx": nginx_lines,
    "apache": apache_lines,
    "htaccess": partial(apache_lines, in_folder=True),
    **{name: partial(hosted_lines, name=name) for name in PLATFORMS},
}
MapFormat = Literal["nginx", "apache", "htaccess", "wordpress", "shopify", "cloudflare", "_redirects"]
MAP_FORMATS = get_args(MapFormat)


class RedirectMap(NamedTuple):
    text: str
    rules: int  # in the text
    left_out: LeftOut
    notes: Sequence[str]


def redirect_map(
    engine: Engine,
    pairs: Sequence[tuple[str, str | None]],
    live: Sequence[str],
    format: str,
    unruled: LeftOut,
    advance: Advance = int,
) -> RedirectMap:
    """`unruled` are the old URLs that were never to have a rule. Where the format has comments, they and the left out end it."""
    plan = plan_of(engine, pairs, live, advance)
    written = _WRITERS[format](plan)
    left_out = [(without_credentials(url), cause) for url, cause in (*plan.left_out, *written.left_out)]
    has_comments = format not in PLATFORMS or not PLATFORMS[format].is_csv
    # The dot keeps a last backslash from joining the next line to the comment.
    comments = (
        f"# {printable(cause)[:LONGEST_NOTE]}: {printable(without_credentials(url))[:LONGEST_NOTE]} ."
        for url, cause in dict.fromkeys((*left_out, *unruled))
    )
    text = "".join(line + "\n" for line in (*written.lines, *(comments if has_comments else ())))
    return RedirectMap(encodable(text), written.rules, left_out, written.notes)

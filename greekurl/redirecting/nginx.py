"""Rules for an nginx `server` block.

A plain path is an exact location, which nginx finds at once. But a location also meets nginx's own internal redirects, and
cannot let a request pass. So every other rule is an `if` on the client's request. Those are tried in turn, so many alike
share one, which hands the request to an internal location for its target.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote

from greekurl.redirecting.patterns import host_pattern, parameter_pattern, path_pattern, query_pattern, request_pattern
from greekurl.redirecting.rules import Lines, Plan, Rule
from greekurl.urls.identity import SLASH_INSIDE

LONGEST_LINE = 4000  # bytes of one word of the configuration
LONGEST_LOCATION = 230  # bytes; nginx 1.22 keeps a location's length in one
FEWEST_SHARING = 8
_KEY = "(?<greekurl_key>{})"  # by name, since nginx escapes a numbered capture once more
_SERVED_FOR_OTHERS = re.compile(rb"/(?:index|default|[45]0[0-9x])\.\w+$", re.IGNORECASE)
_SIMPLE_PATH, _SIMPLE_VALUE = re.compile(rb"[\w/.\x80-\xff-]+"), re.compile(rb"[\w-]{1,100}")

Keys = list[tuple[str, Rule]]


def _answer(rule: Rule) -> str:
    """A rule on a path passes the visitor's query on. One on a query drops it, since it named the old page."""
    if rule.target is None:
        return "{ return 410; }"
    target, mark, fragment = quote(rule.target.href, safe="/:?#[]@!&'()*+,;=%|~^`").partition("#")
    query = "" if rule.old.query else "$greekurl_more" if "?" in target else "$is_args$args"
    return f'{{ return 301 "{target}{query}{mark}{fragment}"; }}'


def _condition(rule: Rule, pattern: str) -> str:
    return f'if ($greekurl_request ~ "^{host_pattern(rule) if rule.tests_host else "[^/]*"}{pattern}")'


def _location(rule: Rule, live: set[bytes]) -> str | None:
    path = rule.old.path
    text = path.decode(errors="replace")
    is_plain = (
        not (rule.old.query or rule.excluded or rule.tests_host or rule.has_session)
        and text.isprintable()
        and "\ufffd" not in text
    )
    if not is_plain or len(path) > LONGEST_LOCATION or _SERVED_FOR_OTHERS.search(path) or {path, path.rpartition(b".")[0]} & live:
        return None
    return 'location = "{}" {}'.format(text.replace("\\", "\\\\").replace('"', '\\"'), _answer(rule))


def _shared(rule: Rule) -> tuple[str, list[str]] | None:
    """A condition with {} for what tells the rule from its like, and the ways that a client writes that."""
    path, parameters = rule.old.page
    if rule.excluded or rule.has_session or "%" in rule.old.query:
        return None
    if parameters:
        name, value = max(
            parameters, key=lambda pair: (any(map(bytes.isdigit, re.findall(b".", pair[1]))), b"id" in pair[0].lower())
        )
        fixed = query_pattern(rule, "$", (pair for pair in parameters if pair != (name, value)))
        if _SIMPLE_VALUE.fullmatch(name) and _SIMPLE_VALUE.fullmatch(value):
            return _condition(rule, path_pattern(rule) + fixed + parameter_pattern(name.decode(), _KEY, "$")), [value.decode()]
    elif _SIMPLE_PATH.fullmatch(path) and len(sent := quote(path)) <= LONGEST_LOCATION:
        ways = {sent, re.sub("%..", lambda match: match[0].lower(), sent), rule.old.sent_path}
        return _condition(rule, _KEY + r"(?:\x3f|$)"), sorted(ways)
    return None


def _shared_conditions(number: int, condition: str, keys: Keys) -> Iterator[str]:
    chunks, size = [list[str]()], len(condition)
    for key, _ in keys:
        escaped = key.replace(".", r"\x2e")
        if size + len(escaped) >= LONGEST_LINE:
            chunks, size = [*chunks, []], len(condition)
        chunks[-1].append(escaped)
        size += len(escaped) + 1
    for chunk in chunks:
        test = condition.replace("{}", "|".join(chunk))
        yield f"{test} {{ rewrite ^ /.greekurl/{number}/$greekurl_key last; }}"


def nginx_lines(plan: Plan) -> Lines:
    live = {address.path.replace(SLASH_INSIDE, b"/") for address in plan.live}
    locations, conditions, too_long, alone = list[str](), list[str](), list[Rule](), list[Rule]()
    groups = defaultdict[str, Keys](list)
    for rule in plan.rules:
        if len(_answer(rule)) > LONGEST_LINE:
            too_long.append(rule)
        elif location := _location(rule, live):
            locations.append(location)
        elif (shared := _shared(rule)) and len(shared[0]) < LONGEST_LINE // 2:
            groups[shared[0]] += ((key, rule) for key in shared[1])
        else:
            alone.append(rule)
    for number, (condition, keys) in enumerate(groups.items()):
        if len(keys) >= FEWEST_SHARING:
            conditions += _shared_conditions(number, condition, keys)
            locations += (f'location = "/.greekurl/{number}/{key}" {{ internal; {_answer(rule)[2:]}' for key, rule in keys)
        else:
            alone += dict.fromkeys(rule for _, rule in keys)
    for rule in alone:
        if len(condition := _condition(rule, request_pattern(rule, "$"))) > LONGEST_LINE:
            too_long.append(rule)
        else:
            conditions.append(f"{condition} {_answer(rule)}")
    # nginx 1.22 sorts locations by insertion, which is quick only if they come in its order. In that, a slash is first.
    locations.sort(key=lambda line: line.partition('" {')[0].replace("/", "\0").encode())
    opening = ['set $greekurl_request "$host$request_uri";'] * bool(conditions)
    if any("$greekurl_more" in line for line in (*conditions, *locations)):
        opening += ['set $greekurl_more "";', 'if ($args != "") { set $greekurl_more "&$args"; }']
    left_out = [each for rule in too_long for each in rule.left_out("it or its successor is too long for nginx")]
    return Lines([*opening, *conditions, *locations], len(plan.rules) - len(too_long), left_out)

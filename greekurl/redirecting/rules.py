"""From pairs of URLs to rules that are safe on any server: no loop, no chain, and none that catches a live page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from greekurl.engine.engine import Engine
from greekurl.errors import UrlError
from greekurl.urls.identity import Address, Parameters, address_of

Page = tuple[bytes, Parameters]
Excluded = tuple[tuple[bytes, bytes | None], ...]  # parameters by name, or by name and value


class Rule(NamedTuple):
    """It catches requests for its path that have its parameters, in any order and among any others but the `excluded`."""

    url: str  # as it was given
    old: Address
    target: Address
    tests_host: bool = False
    excluded: Excluded = ()


class Plan(NamedTuple):
    rules: list[Rule]
    left_out: list[tuple[str, str]]  # old URLs, each with the cause
    live: list[Address]


def _addresses(engine: Engine, urls: Sequence[str]) -> Iterator[Address | str]:
    """Each one's, or why it has none. A wrapped URL stands for the one inside."""
    (errors, targets), is_tracking = engine.unwrap(urls), lru_cache(1000)(engine.is_tracking)
    for at, url in enumerate(urls):
        try:
            yield errors.get(at) or address_of(targets.get(at, url), is_tracking)
        except UrlError as error:
            yield str(error)


def _may_be(first: str, second: str) -> bool:
    """Of two hosts. A server may not be told the port."""
    return not first or not second or first.partition(":")[0] == second.partition(":")[0]


class _Pages:
    """Addresses by their pages, and by each of their parameters."""

    def __init__(self, addresses: Iterable[Address] = ()) -> None:
        self._by_page = defaultdict[Page, list[Address]](list)
        self._by_part = defaultdict[tuple[bytes, tuple[bytes, bytes] | None], list[Address]](list)
        for address in addresses:
            self.add(address)

    def add(self, address: Address) -> None:
        path, parameters = page = address.page
        self._by_page[page].append(address)
        for part in (None, *parameters):
            self._by_part[path, part].append(address)

    def same(self, address: Address) -> Address | None:
        return next((other for other in self._by_page.get(address.page, ()) if _may_be(address.host, other.host)), None)

    def caught_by(self, address: Address) -> list[Address]:
        """Those that a rule on its path and parameters would catch, on any host."""
        path, parameters = address.page
        fewest = min((self._by_part.get((path, part), []) for part in parameters or (None,)), key=len)
        return [other for other in fewest if other is not address and set(parameters) <= set(other.parameters)]


def _excluded(old: Address, others: Iterable[Address]) -> Excluded:
    """One parameter of each other page that the rule would catch."""
    own, excluded = set(old.parameters), dict[tuple[bytes, bytes | None], None]()
    for other in others:
        more = [
            (name, value if any(name == each for each, _ in own) else None)
            for name, value in other.parameters
            if (name, value) not in own
        ]
        if more and excluded.keys().isdisjoint(more):
            excluded[more[0]] = None
    return tuple(excluded)


def _final(rule: Rule, ruled: _Pages, by_old: dict[Address, Rule]) -> Address | None:
    """Where a chain of rules ends, or None if it never does."""
    target, seen = rule.target, {rule.old}
    while old := ruled.same(target if target.host else target._replace(host=rule.old.host)):
        if old in seen:
            return None
        seen.add(old)
        target = by_old[old].target
    return target


def plan_of(engine: Engine, pairs: Sequence[tuple[str, str]], live_urls: Sequence[str]) -> Plan:
    """`pairs` are old URLs with their successors."""
    live = [address for address in _addresses(engine, live_urls) if not isinstance(address, str)]
    listed, ruled, by_old, left_out = _Pages(live), _Pages(), dict[Address, Rule](), list[tuple[str, str]]()
    olds, targets = (_addresses(engine, [pair[side] for pair in pairs]) for side in (0, 1))
    for (url, _), old, target in zip(pairs, olds, targets, strict=True):
        if isinstance(old, str) or isinstance(target, str):
            left_out.append((url, old if isinstance(old, str) else f"its successor cannot be read: {target}"))
        elif not target.href.startswith(("/", "http://", "https://")):
            left_out.append((url, "its successor is not a web page"))
        elif old.route:
            left_out.append((url, "a server never sees the fragment"))
        elif listed.same(old):
            left_out.append((url, "still live"))
        elif (first := ruled.same(old)) is None:
            ruled.add(old)
            by_old[old] = Rule(url, old, target)
        elif by_old[first].target.href != target.href:
            left_out.append((url, f"the same page has a rule already, as {by_old[first].url}"))
    ends = {old: _final(rule, ruled, by_old) for old, rule in by_old.items()}
    left_out += [(by_old[old].url, "it leads back to itself") for old, end in ends.items() if end is None]
    live += [end for end in ends.values() if end and not listed.same(end)]
    others, has_many_hosts, rules = _Pages([*live, *by_old]), len({old.host for old in by_old} - {""}) > 1, []
    for old, end in ((old, end) for old, end in ends.items() if end):
        caught = others.caught_by(old)
        tests_host = bool(old.host) and (has_many_hosts or any(not _may_be(old.host, other.host) for other in caught))
        rivals = (other for other in caught if _may_be(old.host, other.host))
        rules.append(by_old[old]._replace(target=end, tests_host=tests_host, excluded=_excluded(old, rivals)))
    return Plan(rules, left_out, live)

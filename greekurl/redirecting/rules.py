"""From pairs of URLs to rules that are safe on any server: no loop, no chain, and none that catches a live page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from greekurl.engine.addresses import addresses_of
from greekurl.engine.engine import Engine
from greekurl.engine.threads import Advance
from greekurl.redirecting.overlaps import Excluded, SamePath, host_name
from greekurl.urls.identity import SESSION, Address, Parameters

LeftOut = list[tuple[str, str]]  # old URLs, each with the cause


class Form(NamedTuple):
    """One way in which the old list writes a page's URL."""

    url: str
    address: Address

    @property
    def has_session(self) -> bool:
        return SESSION.search(self.address.href.partition("?")[0]) is not None


class Rule(NamedTuple):
    """It catches requests for its path that have its parameters, in any order and among any others but the `excluded`."""

    forms: tuple[Form, ...]
    target: Address | None  # None if the page is gone
    tests_host: bool = False
    excluded: Excluded = ()

    @property
    def old(self) -> Address:
        return self.forms[0].address

    @property
    def has_session(self) -> bool:
        return any(form.has_session for form in self.forms)

    def left_out(self, cause: str) -> LeftOut:
        return [(form.url, cause) for form in self.forms]


class Plan(NamedTuple):
    rules: list[Rule]
    left_out: LeftOut
    live: list[Address]


class Lines(NamedTuple):
    """A plan in one format."""

    lines: Sequence[str]
    rules: int
    left_out: LeftOut
    notes: Sequence[str] = ()  # what the user must do or know for the rules to work


class Pages:
    """Addresses by their pages. One with no host may be on any."""

    def __init__(self, addresses: Iterable[Address] = ()) -> None:
        self._by_host = defaultdict[tuple[bytes, Parameters], dict[str, Address]](dict)
        for address in addresses:
            self.add(address)

    def add(self, address: Address) -> None:
        self._by_host[address.page].setdefault(host_name(address), address)

    def same(self, address: Address) -> Address | None:
        own = self._by_host.get(address.page, {})
        return own.get(host_name(address)) or own.get("") if address.host else next(iter(own.values()), None)


def _chain_ends(ruled: Pages, targets: dict[Address, Address | None]) -> dict[Address, Address | None]:
    """Where each old page's chain of rules ends. A page whose chain never does is left out."""
    ends, looping = dict[Address, Address | None](), set[Address]()
    for start in targets:
        chain, at = dict[Address, None](), start
        while at not in ends and at not in looping and at not in chain:
            chain[at], target = None, targets[at]
            if following := target and ruled.same(target if target.host else target._replace(host=at.host)):
                at = following
            else:
                ends[at] = target
        if at in ends:
            ends.update(dict.fromkeys(chain, ends[at]))
        else:
            looping.update(chain)
    return ends


def plan_of(engine: Engine, pairs: Sequence[tuple[str, str | None]], live_urls: Sequence[str], advance: Advance = int) -> Plan:
    """`pairs` are old URLs with their successors, or with None if they are gone. `advance` is told of each at most twice."""
    live = [address for address in addresses_of(engine, live_urls) if not isinstance(address, str)]
    listed, ruled, left_out = Pages(live), Pages(), list[tuple[str, str]]()
    forms, targets = dict[Address, dict[str, Form]](), dict[Address, Address | None]()
    olds, successors = (addresses_of(engine, [pair[side] or "/" for pair in pairs]) for side in (0, 1))
    for (url, new), old, successor in zip(pairs, olds, successors, strict=True):
        advance(1)
        if isinstance(old, str) or isinstance(successor, str):
            left_out.append((url, old if isinstance(old, str) else f"its successor cannot be read: {successor}"))
        elif not successor.href.startswith(("/", "http://", "https://")):
            left_out.append((url, "its successor is not a web page"))
        elif old.route:
            left_out.append((url, "a server never sees the fragment"))
        elif listed.same(old):
            left_out.append((url, "still live"))
        elif targets.setdefault(first := ruled.same(old) or old, target := successor if new else None) != target:
            left_out.append((url, f"the same page has a rule already, as {first.href}"))
        else:
            ruled.add(first)
            forms.setdefault(first, {}).setdefault(old.href, Form(url, old))
    ends = _chain_ends(ruled, targets)
    left_out += [(form.url, "it leads back to itself") for old in forms if old not in ends for form in forms[old].values()]
    live += [end for end in dict.fromkeys(ends.values()) if end and not listed.same(end)]
    by_path, has_many_hosts, rules = defaultdict[bytes, list[Address]](list), len({old.host for old in forms} - {""}) > 1, []
    for address in (*live, *forms):
        by_path[address.path].append(address)
    shared = {path: SamePath(own) for path, own in by_path.items() if len(own) > 1}
    for old in (old for old in forms if old in ends):
        advance(1)
        tests_host = has_many_hosts and bool(old.host)
        guards = shared[old.path].guards(old, tests_host) if old.path in shared else (tests_host, ())
        rules.append(Rule(tuple(forms[old].values()), ends[old], *guards))
    return Plan(rules, left_out, live)

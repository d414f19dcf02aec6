"""A reviewer's decisions, read from the workbook. Each belongs to its old page, whatever is proposed for that today."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from greekurl.engine.addresses import addresses_of, identities_of
from greekurl.engine.engine import Engine
from greekurl.errors import DataError, InputError
from greekurl.redirecting.redirects import CHOSEN, GONE, HELD, REFUSED, Redirect, Status
from greekurl.redirecting.rules import Pages
from greekurl.redirecting.workbook import PROPOSED_NEW, PROPOSED_STATUS, VERSION, review_words
from greekurl.tables.columns import Column, Key, plain_name
from greekurl.tables.inputs import file_rows
from greekurl.tables.rows import note
from greekurl.tables.source import InputOptions
from greekurl.tables.wording import LANGUAGES
from greekurl.urls.identity import Address

MOST_NAMED = 10
STALE = "the reviewer's choice is no longer on the new site"
_OTHER_NAMES: dict[Status, str] = {"sure": "ok yes y x ναι οκ", "none": "no n οχι", "gone": "410"}
_WHOLE_URL = re.compile(r"https?://[\w.-]+\.[^\W\d_][\w-]+(?::\d+)?(?:[/?#]\S*)?", re.IGNORECASE)
_REASONS: dict[Status, str] = {"sure": CHOSEN, "none": REFUSED, "gone": GONE, "review": HELD}


class _Row(NamedTuple):
    old: str
    new: str
    status: str
    score: str
    reason: str
    proposed_new: str
    proposed_status: str


class Decision(NamedTuple):
    old: str
    status: Status
    new: str | None = None  # if it is sure


class Review(NamedTuple):
    source: str
    decisions: list[Decision]
    proposed: list[str]  # successors, which show what the new site was then


def _rows(path: Path, options: InputOptions) -> Iterator[_Row]:
    def names(column: str) -> tuple[str, ...]:
        return tuple(review_words(language)["columns"][column] for language in LANGUAGES)

    def wanted(header: list[str], _key: int) -> tuple[Column, ...]:
        prefix = PROPOSED_STATUS.format("")
        if later := [name for name in header if name.startswith(prefix) and name != prefix + str(VERSION)]:
            raise DataError(f"{path} has review format {later[0].removeprefix(prefix)}; this greekurl reads up to {VERSION}")
        others = (names("score"), names("reason"), (PROPOSED_NEW,), (prefix + str(VERSION),))
        return Column(names("new")), Column(names("status")), *(Column(each, False) for each in others)

    own = InputOptions(encodings=options.encodings, key=Key("old URLs", names("old"), False), on_header=wanted)
    return (_Row(*row) for row in file_rows(path, own) if row[0])


def _decision(row: _Row, status: Status) -> Decision | None:
    if row.proposed_status:
        is_moved = row.new != row.proposed_new
        if not is_moved and status == row.proposed_status:
            return None
        is_accepted = is_moved and status in (row.proposed_status, "review")
    else:
        # Version 1 did not record its proposals, so every row stands as it is. Only this one shows that it was edited.
        is_accepted = status == "none" and row.score == "0" and "category" not in row.reason
    if status == "live" and not is_accepted:
        return None
    if status == "sure" or is_accepted:
        return Decision(row.old, "sure", row.new) if row.new else Decision(row.old, "none")
    return Decision(row.old, status)


def read_review(path: Path, options: InputOptions) -> Review:
    statuses = {plain_name(name): status for each in LANGUAGES for status, name in review_words(each)["statuses"].items()}
    statuses |= {name: status for status, names in _OTHER_NAMES.items() for name in names.split()}
    rows, decisions = list(_rows(path, options)), list[Decision]()
    for row in rows:
        status = statuses.get(plain_name(row.status) or (row.proposed_status if row.proposed_status in statuses else "review"))
        if status is None:
            raise InputError(f"{path}: the status of {row.old} must be sure, review, none or gone, not {row.status!r}")
        if status == "sure" and not row.new and row.proposed_status == "none":
            raise InputError(f"{path}: {row.old} is marked sure, and has no URL under new")
        decisions += filter(None, [_decision(row, status)])
    return Review(str(path), decisions, [row.proposed_new for row in rows if row.proposed_new])


class _Targets:
    """A target must be on the new site, or be a whole URL on another host."""

    def __init__(self, engine: Engine, old: Sequence[str], new: Sequence[str], proposed: Sequence[str]) -> None:
        def hosts(urls: Sequence[str]) -> set[str]:
            return {address.host for address in addresses_of(engine, urls) if isinstance(address, Address)}

        pairs = zip(addresses_of(engine, new), new, strict=True)
        self._urls = {address: url for address, url in pairs if isinstance(address, Address)}
        self._pages, own = Pages(self._urls), {address.host for address in self._urls}
        self._own = own | hosts(old) if "" in own else own
        self._former, self._proposed = hosts(proposed) - self._own, set(proposed)

    def is_stale(self, typed: str, address: Address | str) -> bool:
        """Whether it was a page of an earlier list, such as the staging site's."""
        return typed in self._proposed or (isinstance(address, Address) and address.host in self._former)

    def url(self, typed: str, address: Address | str) -> str | None:
        if isinstance(address, str) or not re.match(r"[/\w]", typed):
            return None
        if (address.host in self._own or not address.host) and (listed := self._pages.same(address)):
            return self._urls[listed].partition("#")[0] + typed[typed.index("#") :] if "#" in typed else self._urls[listed]
        is_elsewhere = _WHOLE_URL.fullmatch(typed) and address.host not in self._own | self._former
        return typed if is_elsewhere else None


def _checked(engine: Engine, review: Review, targets: _Targets) -> list[Redirect]:
    decided, faults = [], []
    for each, address in zip(review.decisions, addresses_of(engine, [each.new or "/" for each in review.decisions]), strict=True):
        if each.new is None:
            decided.append(Redirect(each.old, None, each.status, 0, _REASONS[each.status]))
        elif url := targets.url(each.new, address):
            decided.append(Redirect(each.old, url, "sure", 1, CHOSEN))
        elif targets.is_stale(each.new, address):
            decided.append(Redirect(each.old, None, "review", 0, STALE))
        else:
            faults.append(f"{each.old} to {each.new!r}")
    if faults:
        raise InputError(
            f"{review.source} sends {'; '.join(faults[:MOST_NAMED])}{' and more' * (len(faults) > MOST_NAMED)}. A target must be "
            "a page of the new site, or a whole URL on another host. For no redirect or a 410, set the status to none or gone"
        )
    return decided


def _by_page(source: str, identities: Sequence[str], decided: Sequence[Redirect]) -> dict[str, Redirect]:
    """Where a page has several rows, a refusal outweighs the rest."""
    pages, order = dict[str, Redirect](), ("review", "sure", "gone", "none")
    for identity, each in zip(identities, decided, strict=True):
        other = pages.setdefault(identity, each)
        if each.new and other.new and each.new != other.new:
            raise InputError(f"{source} sends {each.old} to both {other.new} and {each.new}")
        pages[identity] = max(other, each, key=lambda decision: order.index(decision.status))
    return pages


def _applied(proposal: Redirect, decision: Redirect | None) -> Redirect:
    if decision is None or proposal.status == "live":
        return proposal
    if decision.status == "review":
        return msgspec.structs.replace(proposal, status="review" if proposal.new else "none", reason=decision.reason)
    return msgspec.structs.replace(decision, old=proposal.old, alternatives=proposal.alternatives)


def reviewed(engine: Engine, proposals: Sequence[Redirect], new: Sequence[str], review: Review) -> list[Redirect]:
    """The proposals with the decisions laid over them, and then the rules for pages that the old list no longer has."""
    old = [each.old for each in proposals]
    decided = _checked(engine, review, _Targets(engine, old, new, review.proposed))
    pages, listed = (
        _by_page(review.source, identities_of(engine, [each.old for each in decided]), decided),
        identities_of(engine, old),
    )
    # One list may have paths where the other has whole URLs.
    by_path = {identity[identity.find("/") :]: identity for identity in pages}
    owners = [own if own in pages else by_path.get(own, own[own.find("/") :]) for own in listed]
    unlisted = [pages[identity] for identity in sorted(pages.keys() - owners) if pages[identity].status in ("sure", "gone")]
    if unlisted:
        note(f"{review.source} has rules for {len(unlisted):,} URLs that OLD lacks, such as {unlisted[0].old}; they are kept")
    return [*(_applied(each, pages.get(owner)) for each, owner in zip(proposals, owners, strict=True)), *unlisted]

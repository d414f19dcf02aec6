"""One verdict for each site, from the findings of all its URLs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from greekurl.classifying.scorer import Scorer
from greekurl.classifying.verdicts import ClueFields, Finding, Known, Verdict

# A site's pages are not independent witnesses: n of them count as n to this power, up to a limit.
POOLING_POWER, MOST_POOLED = 0.75, 25
FLAGGED_SHARE = 0.2  # of its URLs, for a site to be flagged: a newspaper may write of a casino


class _Pool:
    """One site's findings so far."""

    def __init__(self) -> None:
        self.urls = 0
        self.flags: Counter[str] = Counter()
        self.known: Counter[Known | None] = Counter()
        self.said: defaultdict[ClueFields, float] = defaultdict(float)

    def add(self, finding: Finding) -> None:
        self.urls += 1
        self.flags.update(finding.flags)
        self.known[finding.known] += 1
        for clue, share in finding.said:
            self.said[clue] += share

    def words(self) -> dict[ClueFields, float]:
        """The mean of the hosts, and the mean of the rest made stronger as pages add up."""
        pooled = min(self.urls, MOST_POOLED) ** POOLING_POWER
        return {clue: total / self.urls * (1 if clue[-1] == "host" else pooled) for clue, total in self.said.items()}


def site_verdicts(scorer: Scorer, findings: Iterable[Finding | Verdict]) -> Iterator[Verdict]:
    """The verdicts among `findings`, which are of refused URLs, come first."""
    pools: dict[str, _Pool] = {}
    for finding in findings:
        if isinstance(finding, Verdict):
            yield finding
        else:
            pools.setdefault(finding.site, _Pool()).add(finding)
    for site, pool in pools.items():
        flags = tuple(sorted(flag for flag, count in pool.flags.items() if count >= FLAGGED_SHARE * pool.urls))
        yield scorer.verdict(site, pool.words(), flags, pool.known.most_common(1)[0][0])

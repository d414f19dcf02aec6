"""One verdict for each site, from the findings of all its URLs."""

from collections import Counter
from collections.abc import Iterable, Iterator

from greekurl.classifying.scorer import Scorer, added
from greekurl.classifying.verdicts import Finding, Known, Vector, Verdict

# A site's pages are not independent witnesses: n of them count as n to this power, up to a limit.
POOLING_POWER, MOST_POOLED = 0.75, 25
FLAGGED_SHARE = 0.2  # of its URLs, for a site to be flagged: a newspaper may write of a casino
MOST_WORDS_OF_SITE = 400  # kept by name; the others share one vector


class _Pool:
    """One site's findings so far."""

    def __init__(self) -> None:
        self.urls = 0
        self.flags: Counter[str] = Counter()
        self.known: Counter[Known | None] = Counter()
        self.in_host: dict[str, Vector] = {}
        self.elsewhere: dict[str, Vector] = {}

    def add(self, finding: Finding) -> None:
        self.urls += 1
        self.flags.update(finding.flags)
        self.known[finding.known] += 1
        for held, words in ((self.in_host, finding.in_host), (self.elsewhere, finding.elsewhere)):
            for word, vector in words.items():
                key = word if word in held or len(held) < MOST_WORDS_OF_SITE else ""
                held[key] = added(held.get(key), vector, 1)

    def words(self) -> list[tuple[str, Vector]]:
        """The mean of the hosts, and the mean of the rest made stronger as pages add up."""
        scales = ((self.in_host, 1 / self.urls), (self.elsewhere, min(self.urls, MOST_POOLED) ** POOLING_POWER / self.urls))
        return [(word, added(None, vector, scale)) for held, scale in scales for word, vector in held.items()]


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

"""Classifying real small sites, sensitive topics, and how far a score can be believed: `python -m eval.small_sites DATA`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from urllib.parse import urlsplit

from eval.scoring import bands, rows
from eval.tables import print_table
from greekurl import Classifier, Verdict, classify
from lexicon.fitting.samples import slug_of

Trial = list[tuple[Verdict, str]]  # each verdict with its label, where a|b accepts either


def trials(data: Path) -> dict[str, Trial]:
    sites, by_name = Classifier(), Classifier(directory=False)
    return {
        "business-sites": [
            (next(sites.classify_sites(row["pages"])), row["category"]) for row in rows(data, "business-sites.dev")
        ],
        "business-topics": [
            (classify("https://example.gr" + urlsplit(row["url"]).path, "content"), row["topic"])
            for row in rows(data, "business-topics.dev")
        ],
        "business-hosts": [(by_name.classify(row["url"]), row["category"]) for row in rows(data, "business-hosts.dev")],
    }


def _answered(trial: Iterable[tuple[Verdict, str]]) -> list[tuple[float, bool]]:
    return [(each.scores[each.category], each.category in label.split("|")) for each, label in trial if each.category]


def percent_right(trial: Trial) -> float:
    return 100 * sum(right for _, right in _answered(trial)) / len(trial)


def sensitive_scores(data: Path) -> tuple[float, float]:
    """From the slug alone: the sensitive pages that get one of their topics, and the others that get none."""
    found = [(classify(slug_of(row["url"]), "content").sensitive, row["sensitive"]) for row in rows(data, "sensitive.dev")]
    caught = mean(not set(wanted).isdisjoint(got) for got, wanted in found if wanted)
    return 100 * caught, 100 * mean(not got for got, wanted in found if not wanted)


def harmless_scores(data: Path) -> dict[str, float]:
    """The pages that get no flag and no sensitive topic. The marks were fitted on the `train` sets."""
    sets = {name: [row["url"] for row in rows(data, name)] for name in ("shops.dev", "books.dev", "campus.dev")}
    return {
        f"harmless, {name}": 100 * mean(not each.reasons for each in Classifier().classify_many(urls))
        for name, urls in sets.items()
    }


def main(data: Path) -> None:
    own = trials(data)
    table = [
        (name, len(each), percent_right(each), 100 * mean(right for _, right in _answered(each))) for name, each in own.items()
    ]
    print_table(("set", "rows", "% right", "% right of those answered"), table)
    print_table(("sensitive pages found, %", "other pages left alone, %"), [sensitive_scores(data)])
    print_table(("pages left alone", "%"), harmless_scores(data).items())

    hosts = [*rows(data, "sites.dev"), *rows(data, "registry.dev")]
    listed = [(verdict, row["category"]) for row in hosts if (verdict := classify(row["url"])).source == "directory"]
    print_table(("the directory's score", "answers", "their mean", "% right"), bands(_answered(listed)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

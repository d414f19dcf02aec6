"""The 2011 experiment for each method and baseline: `python -m eval.titles DATA`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from eval.baselines import baselines
from eval.scoring import rows
from eval.tables import print_table
from greekurl import Extractor
from greekurl.engine.engine import default_engine
from greekurl.evaluation.matching import Matching
from greekurl.evaluation.measures import Experiment
from greekurl.evaluation.references import References

SHOWN = ("title", "meta", "both", "either", "title_recall")
COLUMNS = ("in title", "in meta keywords", "in both", "in either", "recall of title")


def _results(methods: dict[str, Callable], references: list[References]) -> dict[str, Any]:
    in_groups = {name: lambda urls, method=method: zip(map(tuple, method(urls))) for name, method in methods.items()}
    experiment = Experiment(Matching(default_engine()), in_groups)
    experiment.add(references, [default_engine().split(row.url).site for row in references])
    return experiment.results()


def _shown(mean: dict[str, float]) -> str:
    return f"{100 * mean['share']:.1f} ({100 * mean['low']:.0f}–{100 * mean['high']:.0f})"


def main(data: Path) -> None:
    methods: dict[str, Callable] = {
        "best": Extractor().keywords_many,
        "surface": Extractor(method="surface").keywords_many,
        "hidden": Extractor(method="hidden").keywords_many,
        "hidden, confidence ≥ 0.5": Extractor(method="hidden", min_confidence=0.5).keywords_many,
        **{
            name: lambda urls, plain=plain: [plain.extract(url).keywords for url in urls]
            for name, plain in baselines().items()
            if name != "wordninja"
        },
    }
    business = [References(row["url"], row["title"], ", ".join(row.get("keywords", ()))) for row in rows(data, "business.dev")]
    both = [row for row, given in zip(business, rows(data, "business.dev"), strict=True) if given.get("keywords")]
    grid = _results({name: methods[name] for name in ("best", "surface", "hidden")}, both)["grid"]
    print_table(
        ("with both references", *SHOWN[:4]), ((name, *(_shown(grid[name]["exact"][m]) for m in SHOWN[:4])) for name in grid)
    )
    results = _results(methods, business)
    table = [
        (method, *(100 * grid["exact"][m]["share"] for m in SHOWN), results["keywords_per_url"][method])
        for method, grid in results["grid"].items()
    ]
    print_table(("business, exact matching", *COLUMNS, "keywords a URL"), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

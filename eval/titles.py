"""The 2011 experiment for each method and baseline: `python -m eval.titles DATA`."""

import sys
from pathlib import Path

from eval.baselines import baselines
from eval.scoring import rows
from eval.tables import print_table
from greekurl import Extractor
from greekurl.evaluation.matching import Matcher
from greekurl.evaluation.measures import Experiment, Keywords
from greekurl.evaluation.references import References

SHOWN = ("title", "meta", "both", "either", "title_recall")
COLUMNS = ("in title", "in model-made tags", "in both", "in either", "recall of title")


def main(data: Path) -> None:
    methods: dict[str, Keywords] = {
        "best": Extractor().keywords,
        "surface": Extractor(method="surface").keywords,
        "hidden": Extractor(method="hidden").keywords,
        "hidden, confidence ≥ 0.5": Extractor(method="hidden", min_confidence=0.5).keywords,
        **{
            name: lambda url, plain=plain: plain.extract(url).keywords
            for name, plain in baselines().items()
            if name != "wordninja"
        },
    }
    pages = {row["url"]: (row["title"], ", ".join(row.get("keywords", ()))) for row in rows(data, "pages.dev")}
    sets = {
        "pages.dev": [References(url, *texts) for url, texts in pages.items()],
        "glued.dev": [References(row["url"], *pages[row["from"]]) for row in rows(data, "glued.dev")],
    }
    for name, references in sets.items():
        experiment = Experiment(Matcher(Extractor()), methods)
        for row in references:
            experiment.add(row)
        results = experiment.results()
        table = [
            (
                method,
                *(100 * grid["exact"][m]["share"] for m in SHOWN),
                100 * grid["lemma"]["title_recall"]["share"],
                results["keywords_per_url"][method],
            )
            for method, grid in results["grid"].items()
        ]
        print_table((f"{name}, exact matching", *COLUMNS, "recall by lemma", "keywords a URL"), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

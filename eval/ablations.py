"""What each mechanism adds, and what it costs in time: `python -m eval.ablations DATA`."""

import sys
import time
from functools import partial
from pathlib import Path

from eval.models import Costs, engine_with
from eval.scoring import mark_set, percent, rows
from eval.tables import print_table
from greekurl.extraction.running_text import transliterate_text

SETS = ("pages", "glued", "hosts", "bodies", "english", "chat")
NEVER = 200.0


def everywhere(**values: float) -> Costs:
    return dict.fromkeys(("glued", "slug", "text"), values)


WITHOUT: dict[str, Costs] = {
    "nothing": {},
    "guessed words": {"search": {"guess": NEVER, "stem": NEVER, "compound": NEVER}},
    "stems and compounds": {"search": {"stem": NEVER, "compound": NEVER}},
    "names": everywhere(name=NEVER),
    "acronyms by shape": {"search": {"acronym": NEVER}},
    "all acronyms": everywhere(acronym=NEVER),
    "word pairs": everywhere(pairs=0),
    "agreement of endings": everywhere(endings=0, edges=0),
    "host habits": {"glued": {"affix": 0, "function_word": 0, "verb": 0}},
    "one scheme a URL": {"language": {"scheme_evidence": 0}},
    "shared letters": {"search": {"shared": NEVER}},
    "cut words": {"search": {"cut": NEVER}},
    "the suffix as evidence": {"language": {"greek_suffix": 2, "other_suffix": 2}},
    "the neighbours' language": everywhere(to_english=0, to_greek=0, open_english=0),
}


def main(data: Path) -> None:
    labelled = {name: rows(data, f"{name}.dev") for name in SETS}
    engines = {name: engine_with(costs) for name, costs in WITHOUT.items()}
    hosts, times = [row["url"] for row in labelled["glued"]], dict.fromkeys(engines, float("inf"))
    for _ in range(15):
        for name, engine in engines.items():
            start = time.perf_counter()
            list(map(engine.extract, hosts))
            times[name] = min(times[name], (time.perf_counter() - start) / len(hosts))
    table = [
        (
            name,
            *(percent(mark_set(engine.extract, partial(transliterate_text, engine), each)) for each in labelled.values()),
            1e6 * times[name],
        )
        for name, engine in engines.items()
    ]
    print_table(("without", *SETS, "µs a glued host"), table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Reproduce every accuracy figure in the docs: `python -m eval DATA`."""

import sys
from pathlib import Path

from eval import (
    accuracy,
    categories,
    crawling,
    hosts,
    keyphrases,
    lemmas,
    matching,
    phrase_lists,
    phrase_weights,
    redirecting,
    small_sites,
    titles,
)

SCRIPTS = (
    hosts,
    accuracy,
    lemmas,
    titles,
    categories,
    small_sites,
    matching,
    redirecting,
    keyphrases,
    phrase_weights,
    crawling,
    phrase_lists,
)
if len(sys.argv) != 2:
    sys.exit(__doc__)
for script in SCRIPTS:
    print(f"## {script.__name__}\n")
    script.main(Path(sys.argv[1]))

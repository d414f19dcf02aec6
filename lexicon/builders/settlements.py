"""The census's settlements, in today's spelling and weighted by their population."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from greekurl.building.counting import is_well_formed
from greekurl.text.letters import clean_text
from lexicon.builders import sources

# On the scale of `sources.names`: a village of a thousand weighs about 1.3, and one of fifty a tenth of that.
POWER, SCALE = 0.75, 140
GENITIVE_SHARE = 0.4
# By article, the formal endings and what people write for them.
_TODAY = {
    "το": (("(?<![εαο])ιον$", ("ι", "ιο")), ("ίον$", ("ί", "ίο")), ("(?<=[οό])ν$", ("",))),
    "ο": (("ών$", ("ώνας",)),),
    "η": (("ίς$", ("ίδα",)), ("ις$", ("η",))),
    **dict.fromkeys(("οι", "αι"), (("αι$", ("ες",)), ("αί$", ("ές",)))),
}


def _spellings(word: str, article: str) -> Iterator[str]:
    for pattern, endings in _TODAY.get(article, ()):
        if re.search(pattern, word):
            yield from (re.sub(pattern, ending, word) for ending in endings)
            return
    yield word


@cache
def settlement_names(data: Path) -> dict[str, float]:
    """Each word of a name. A community's name is its chief settlement's genitive."""
    weights, communities = defaultdict[str, float](float), Counter[str]()
    for line in sources.text_lines(data, "settlements.tsv"):
        name, article, community, people = clean_text(line.rstrip("\n")).split("\t")
        communities[community] += int(people)
        for word in name.split():
            for form in _spellings(word, article):
                weights[form] += int(people) ** POWER / SCALE
    for community, size in communities.items():
        for word in community.split():
            weights[word] += GENITIVE_SHARE * size**POWER / SCALE
    return {
        word: weight for word, weight in sorted(weights.items()) if weight and word.istitle() and is_well_formed(word.lower())
    }

"""The lexicon lines that make one of a URL's other readings its best."""

import re

import msgspec

from greekurl.engine.engine import Engine
from greekurl.errors import InputError

MOST_ROUNDS = 4
_PINNABLE = re.compile("[a-z0-9]+")


class Pinning(msgspec.Struct):
    """`lines` is empty for the best reading, and for one that no lines give, such as one token read in two ways."""

    keywords: tuple[str, ...]
    lines: list[str]


def pinning(engine: Engine, url: str, reading: int) -> Pinning:
    """Only whole tokens are pinned, and the lines are tried: a pin can change the word beside it, which is then pinned too."""
    split = engine.split(url)
    solution = engine.solve_url(split)
    readings = solution.alternatives(reading + 1)
    if reading >= len(readings):
        raise InputError(f"the URL has {len(readings)} readings")
    wanted, pins = readings[reading].words, dict[str, str]()
    keywords = engine.filter.keywords(wanted)
    for _ in range(MOST_ROUNDS):
        lines = [f"{latin} = {greek}" for latin, greek in pins.items()]
        try:
            tokens = (engine.varied(lines, memo=False).solve_url(split) if lines else solution).token_words()
        except InputError:
            break
        wrong = {}
        for token in tokens:
            texts = [word.text for word in wanted if token.words[0].start <= word.start < token.words[-1].end]
            if texts != [word.text for word in token.words]:
                wrong[token.text.lower()] = " ".join(texts)
        if not wrong:
            return Pinning(keywords, lines)
        if not all(map(_PINNABLE.fullmatch, wrong)):
            break
        pins.update(wrong)
    return Pinning(keywords, [])

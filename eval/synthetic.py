"""Host names made from training data, in the shapes that real ones have. No labelled real hosts are for training."""

import math
import random
import re
from collections.abc import Sequence
from pathlib import Path

from eval.scoring import Row, rows
from greekurl.reading.letters import clean_text, fold, is_greek, trie_key
from greekurl.reading.model import Model
from lexicon.sources import text_lines

RESPELLED_SHARE = 0.5


def synthetic_hosts(data: Path, pages: Sequence[Row], model: Model) -> list[Row]:
    pick = random.Random(0)
    spelled = {(row["url"][start:end], word) for row in pages for start, end, word in row["gold"] if len(word) > 3}
    greek = sorted(pair for pair in spelled if is_greek(pair[1].lower()) and pair[1].lower() not in model.function_words)
    new = [pair for pair in greek if pair[1].lower() not in model.words]
    greek = [
        pair for pair in greek if pair not in new and not model.lemma(model.words[pair[1].lower()]).endswith(("ω", "ώ", "μαι"))
    ]
    hosts = rows(data, "english.train")
    english = [(word, word) for row in hosts for word in row["reading"].split() if len(word) > 2 and word.isalpha()]
    english = [pair for pair in english if pair[0] in model.words and pair[0] not in model.function_words]
    affixes = [(word, word) for word in sorted(model.lists["host_affixes"]) if len(word) > 2]

    def respelled(word: str) -> str:
        """People spell a host by ear and habit, more freely than a program spells a slug."""
        scheme = pick.choice([model.spelling.schemes.index(name) for name in ("informal", "phonetic", "orthographic")])
        options = [model.spelling.by_greek[unit] for unit in model.spelling.units(trie_key(word.lower()))]
        return "".join(pick.choices(steps, [math.exp(-step.costs[scheme]) for step in steps])[0].latin for steps in options)

    greek = [(respelled(word) if pick.random() < RESPELLED_SHARE else latin, word) for latin, word in greek]

    def host(*pairs: tuple[str, str], joint: str = "") -> Row:
        return {"url": joint.join(latin for latin, _ in pairs) + ".gr", "reading": " ".join(word for _, word in pairs)}

    made = [host(pair) for pair in (*pick.sample(greek, 500), *new, *new)]
    made += [host(pick.choice(greek), pick.choice(greek), joint=pick.choice(("", "", "-"))) for _ in range(200)]
    made += [host(pick.choice(greek), pick.choice(words)) for words in (english, affixes) for _ in range(120)]
    made += [host(pick.choice(english), pick.choice(greek)) for _ in range(60)]
    made += [
        host((front, front), pick.choice(greek), joint=joint)
        for front, joint in (("e", "-"), ("e", ""), ("my", ""))
        for _ in range(20)
    ]
    made += [host(pair, pick.choice(greek)) for pair in new[::2]]
    touching = [
        (first, second) for first in pick.sample(greek, 60) for second in pick.sample(greek, 10) if first[0][-1] == second[0][0]
    ]
    made += [host((first[0][:-1], first[1]), second) for first, second in touching[:25]]
    nouns = [
        (latin, fold(word))
        for latin, word in greek
        if len(word) <= 7 and word.islower() and word[-1] in "αάιί" and word[-2] in "λμνρτδ"
    ]
    for (latin, stem), (last_latin, last) in (pick.sample(nouns, 2) for _ in range(40)):
        made.append(
            host((f"{latin[:-1]}o{last_latin[:-1]}o", f"{stem[:-1]}ο{last[:-1]}ο".upper()))
        )  # a compound, with any accent
    made += [{**row, "url": row["url"].removesuffix("gr") + "com"} for row in pick.sample(made, 300)]
    made += [{**row, "url": row["url"].removesuffix("com") + "gr"} for row in pick.sample(hosts, 250)]
    made += pick.sample(hosts, 500)
    left_out = {row["title"] for row in rows(data, "bodies.dev")}
    register = (line.rstrip("\n").split("\t") for line in text_lines(data, "public-bodies.tsv"))
    shorts = {clean_text(short).replace(".", "") for name, short in register if name.strip() not in left_out}
    for acronym in pick.sample(sorted(short for short in shorts if re.fullmatch("[Α-Ω]{3,7}", short)), 80):
        units = model.spelling.units(trie_key(fold(acronym)))
        made.append(host(("".join(model.spelling.usual[0][unit] for unit in units), acronym)))
    return made

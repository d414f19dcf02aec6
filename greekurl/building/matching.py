"""Compile `rules/matching.toml`, `rules/pairs.toml` and the glosses, with every word as its lemma's key."""

from collections import defaultdict
from pathlib import Path

import msgspec

from greekurl.building.rules import RuleFile
from greekurl.matching.glosses import GLOSSES_FILE
from greekurl.matching.pairs import NAMES
from greekurl.matching.site_rules import RULES_FILE, SiteRules
from greekurl.model.lemmas import Lemmatiser
from greekurl.text.search_key import key_of
from greekurl.text.stems import stem_of
from greekurl.text.words import words_of


def _site_rules(file: RuleFile, pairs: RuleFile, lemmatiser: Lemmatiser) -> SiteRules:
    def phrase(text: str, with_little: bool) -> str:
        analyses = list(map(lemmatiser.analyse, words_of(text)))
        own = analyses if with_little else [each for each in analyses if not each.is_function_word] or analyses
        return " ".join(key_of(each.lemma) for each in own)

    def by_entry(table: str, separator: str | None, with_little: bool = False) -> dict[str, str]:
        listed = ((name, entry) for name, entries in file.texts(table).items() for entry in entries.split(separator))
        return {phrase(entry, with_little): name for name, entry in listed}

    return SiteRules(
        machinery=frozenset(file.words("machinery")),
        machinery_parameters=frozenset(file.words("machinery_parameters")),
        locale_parameters=frozenset(file.words("locale_parameters")),
        contrasts=by_entry("contrasts", None),
        kinds=by_entry("kinds", None),
        intents=by_entry("intents", ",", with_little=True),
        pages=by_entry("pages", ","),
        naming_parameters=frozenset(file.words("naming_parameters")),
        pair_weights={name: pairs.get("features", name, "weights", kind=list) for name in NAMES},
        thresholds=pairs.numbers("thresholds"),
    )


def write_matching(project: Path, lemmatiser: Lemmatiser, output: Path) -> None:
    rules = _site_rules(RuleFile(project / "rules", "matching.toml"), RuleFile(project / "rules", "pairs.toml"), lemmatiser)
    (output / RULES_FILE).write_bytes(msgspec.json.encode(rules, order="deterministic"))
    rows = (line.split("\t") for line in (project / "lexicon" / "glosses.tsv").read_text(encoding="utf-8").splitlines())
    stems = defaultdict[str, set[str]](set)
    for lemma, *glosses in rows:
        stems[key_of(lemma)].update(map(stem_of, glosses))
    (output / GLOSSES_FILE).write_bytes(msgspec.json.encode({key: " ".join(sorted(own)) for key, own in stems.items()}))

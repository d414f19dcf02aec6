"""Read and check the files of `rules/`. A mistake is reported with its file and entry."""

import tomllib
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any

from greekurl.errors import InputError
from greekurl.reading.arrays import cost_names
from greekurl.reading.layout import SCHEME_SLOTS, SYMBOLS
from greekurl.reading.letters import GREEK_LETTERS, fold, is_greek

RULE_FILES = ("spellings.toml", "costs.toml", "words.toml", "urls.toml", "abbreviations.toml")
WORD_LISTS = ("gluons", "negations", "stop_words", "boilerplate", "host_affixes", "never_alone", "filler")
URL_LISTS = ("hosting_suffixes", "greek_suffixes", "server_labels", "extensions", "tracking_parameters")
LONGEST_SPELLING = 4


@dataclass
class Rules:
    schemes: dict[str, float]
    spellings: dict[str, dict[str, list[float]]]  # Greek -> Latin -> cost by scheme
    prior_strength: float
    costs: dict[str, dict[str, float]]
    lists: dict[str, list[str]]
    expansions: dict[str, str]
    shorthand: dict[str, str]


class RuleFile:
    def __init__(self, folder: Traversable, name: str) -> None:
        self.name = name
        try:
            self.content = tomllib.loads((folder / name).read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise InputError(f"rules/{name}: {error}") from error

    def check(self, holds: object, entry: str, fault: str) -> None:
        if not holds:
            raise InputError(f"rules/{self.name}, entry {entry}: {fault}")

    def get(self, *path: str, kind: Any) -> Any:
        value: Any = self.content
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        self.check(isinstance(value, kind), ".".join(path), "is missing or is the wrong kind of value")
        return value

    def number(self, *path: str) -> float:
        return float(self.get(*path, kind=(int, float)))

    def numbers(self, *path: str) -> dict[str, float]:
        return {key: self.number(*path, key) for key in self.get(*path, kind=dict)}

    def texts(self, table: str) -> dict[str, str]:
        return {key: self.get(table, key, kind=str) for key in self.get(table, kind=dict)}

    def words(self, *path: str) -> list[str]:
        words: list[str] = self.get(*path, kind=str).split()
        for word in words:
            self.check(word == word.lower(), ".".join(path), f"{word} is not in lower case")
        return words


def _letter_costs(file: RuleFile, greek: str, schemes: list[str]) -> dict[str, list[float]]:
    entry = f"letters.{greek}"
    file.check(0 < len(greek) <= 2 and set(greek) <= set(GREEK_LETTERS), entry, "is not one or two unaccented Greek letters")
    tables = {scheme: file.numbers("letters", greek, scheme) for scheme in ("usual", *file.get("letters", greek, kind=dict))}
    for scheme, table in tables.items():
        file.check(scheme == "usual" or scheme in schemes, entry, f"{scheme} is not listed under [schemes]")
        for latin, cost in table.items():
            is_latin = 0 < len(latin) <= LONGEST_SPELLING and latin.isascii() and set(latin) <= set(SYMBOLS)
            file.check(is_latin, entry, f'"{latin}" is not one to {LONGEST_SPELLING} lower-case Latin letters or digits')
            file.check(cost >= 0, entry, f'the cost of "{latin}" is negative')
    costs = {}
    for latin in dict.fromkeys(latin for table in tables.values() for latin in table):
        borrowed = file.number("borrowed") + min(table[latin] for table in tables.values() if latin in table)
        usual = tables["usual"].get(latin, borrowed)
        costs[latin] = [tables.get(scheme, {}).get(latin, usual) for scheme in schemes]
    return costs


def read_rules(folder: Traversable) -> Rules:
    spellings, costs, words, urls, abbreviations = (RuleFile(folder, name) for name in RULE_FILES)
    schemes = spellings.numbers("schemes")
    spellings.check(0 < len(schemes) <= SCHEME_SLOTS, "schemes", f"must list one to {SCHEME_SLOTS} schemes")
    expansions, shorthand = abbreviations.texts("acronyms"), abbreviations.texts("shorthand")
    for acronym in expansions:
        plain = is_greek(acronym.lower()) and fold(acronym).upper() == acronym
        abbreviations.check(plain, f"acronyms.{acronym}", "is not in unaccented Greek capitals")
    for short, word in shorthand.items():
        abbreviations.check(is_greek(word), f"shorthand.{short}", "does not give one lower-case Greek word")
    return Rules(
        schemes=schemes,
        spellings={greek: _letter_costs(spellings, greek, list(schemes)) for greek in spellings.get("letters", kind=dict)},
        prior_strength=spellings.number("prior_strength"),
        costs={table: {name: costs.number(table, name) for name in names} for table, names in cost_names().items()},
        lists={
            **{name: words.words(name) for name in WORD_LISTS},
            **{name: urls.words(name) for name in URL_LISTS},
            "abbreviations": abbreviations.words("latin", "abbreviations"),
        },
        expansions=expansions,
        shorthand=shorthand,
    )

"""Read and check the files of `rules/`. A mistake is reported with its file and entry."""

import tomllib
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any

from greekurl.errors import InputError
from greekurl.model import layout
from greekurl.model.features import NAMES
from greekurl.model.version1 import converted_costs
from greekurl.text.letters import GREEK_LETTERS, SYMBOLS, fold, is_greek
from greekurl.text.sounds import Sounds
from greekurl.text.spelling import SpellingTable, Step

RULE_FILES = ("spellings.toml", "features.toml", "search.toml", "words.toml", "urls.toml", "abbreviations.toml")
FORMER_COSTS = "costs.toml"  # what a folder of format 1 has in place of features.toml and search.toml
LISTS = {
    "words.toml": """gluons negations stop_words telling boilerplate host_affixes never_alone filler before_verbs units
        ordinals numeral_words prefixes word_endings surname_endings""".split(),
    "urls.toml": """hosting_suffixes greek_suffixes borrowed_suffixes server_labels greek_languages languages extensions
        page_extensions
        tracking_parameters redirectors archives proxies""".split(),
}
PRIORS = ("greek_suffix", "other_suffix", "foreign_suffix", "no_suffix")
LONGEST_SPELLING = 4


@dataclass
class Rules:
    schemes: dict[str, float]
    spellings: dict[str, dict[str, list[float]]]  # Greek -> Latin -> cost by scheme
    prior_strength: float
    weights: dict[str, list[float]]  # by feature and setting
    features: dict[str, dict[str, Any]]  # each one's default and meaning
    settings: dict[str, dict[str, float]]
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
    file.check(0 < len(greek) <= 3 and set(greek) <= set(GREEK_LETTERS), entry, "is not one to three unaccented Greek letters")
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


def _features(file: RuleFile, usual: Rules | None) -> dict[str, dict[str, Any]]:
    """Each feature's row, whatever section it is in."""
    sections = {name: section for section in file.content for name in file.get(section, kind=dict)}
    rows = {}
    for name in (*sections, *NAMES):
        file.check(name in NAMES, name, "is not a feature")
        file.check(name in sections or usual, name, "is missing")
        if name in sections:
            weights, default = file.get(sections[name], name, "weights", kind=list), file.number(sections[name], name, "default")
            fits = len(weights) == layout.SETTINGS and all(
                isinstance(weight, int | float) and abs(weight) < 1e4 for weight in weights
            )
            file.check(fits, name, f"must have {layout.SETTINGS} weights")
            rows[name] = {"weights": weights, "default": default, "meaning": file.get(sections[name], name, "meaning", kind=str)}
    return rows


def _scoring(folder: Traversable, usual: Rules | None) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """The weights, the features and the settings."""
    if usual and (folder / FORMER_COSTS).is_file() and not (folder / "features.toml").is_file():
        file = RuleFile(folder, FORMER_COSTS)
        try:
            weights, settings = converted_costs({table: file.numbers(table) for table in file.content})
        except KeyError as error:
            raise InputError(f"rules/{FORMER_COSTS}, entry {error.args[0]}: is missing") from error
        return weights, usual.features, settings
    features, search = _features(RuleFile(folder, "features.toml"), usual), RuleFile(folder, "search.toml")
    settings = {
        table: {name: search.number(table, name) for name in names if not usual or name in search.content.get(table, ())}
        for table, names in {**layout.setting_names(), "priors": PRIORS}.items()
    }
    return {name: row.pop("weights") for name, row in features.items()}, features, settings


def _lists(folder: Traversable, usual: Rules | None) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for file_name, names in LISTS.items():
        file = RuleFile(folder, file_name)
        lists |= {name: usual.lists[name] if usual and name not in file.content else file.words(name) for name in names}
        for name in {"units", "numeral_words"}.intersection(names):
            for unit in lists[name]:
                file.check(set(fold(unit)) <= {*SYMBOLS, ","}, name, f"{unit} is not in Greek or Latin letters")
    return lists


def read_rules(folder: Traversable, usual: Rules | None = None) -> Rules:
    """`usual` supplies what a user's folder lacks, since it may have been copied from an earlier release."""
    spellings, abbreviations = RuleFile(folder, "spellings.toml"), RuleFile(folder, "abbreviations.toml")
    schemes = spellings.numbers("schemes")
    spellings.check(0 < len(schemes) <= layout.SCHEMES, "schemes", f"must list one to {layout.SCHEMES} schemes")
    expansions, shorthand = abbreviations.texts("acronyms"), abbreviations.texts("shorthand")
    for acronym in expansions:
        plain = is_greek(acronym.lower()) and fold(acronym).upper() == acronym
        abbreviations.check(plain, f"acronyms.{acronym}", "is not in unaccented Greek capitals")
    for short, word in shorthand.items():
        abbreviations.check(is_greek(word), f"shorthand.{short}", "does not give one lower-case Greek word")
    letters = {greek: _letter_costs(spellings, greek, list(schemes)) for greek in spellings.get("letters", kind=dict)}
    table = SpellingTable(list(schemes.items()), [Step(greek, *each) for greek in letters for each in letters[greek].items()])
    lists = {**_lists(folder, usual), "abbreviations": abbreviations.words("latin", "abbreviations")}
    units = [*lists["units"], *lists["ordinals"], *(form for family in lists["numeral_words"] for form in family.split(","))]
    lists["units"] = sorted({*units, *(latin for unit in units for latin in table.ordinary_spellings(unit))})
    weights, features, settings = _scoring(folder, usual)
    return Rules(
        schemes=schemes,
        spellings=letters,
        prior_strength=spellings.number("prior_strength"),
        weights=weights,
        features=features,
        settings=settings,
        lists=lists,
        expansions=expansions,
        shorthand=shorthand,
    )


def read_sounds(folder: Traversable) -> Sounds:
    file = RuleFile(folder, "sounds.toml")

    def paired(table: str, values: str) -> dict[str, str]:
        letters, spellings = (file.get(table, name, kind=str).split() for name in ("letters", values))
        file.check(len(letters) == len(spellings), f"{table}.{values}", "must have one spelling for each letter")
        return dict(zip(letters, spellings, strict=True))

    def by_spelling(table: str) -> dict[str, str]:
        return {spelling: sound for sound, spellings in file.texts(table).items() for spelling in spellings.split()}

    return Sounds(
        greek=paired("greek", "keys"),
        latin={latin: keys.split() for latin, keys in file.texts("latin").items()},
        joined=by_spelling("joined"),
        homophones=by_spelling("homophones"),
        units=by_spelling("units") | {unit: unit for unit in file.texts("units")},
        signs=file.texts("signs"),
        elot=paired("elot743", "latin"),
        elot_inner=file.get("elot743", "inner", kind=dict),
        voiceless="".join(file.words("elot743", "voiceless")),
        keyboard=paired("keyboard", "latin"),
    )

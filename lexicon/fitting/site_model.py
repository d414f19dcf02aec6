"""Fit and calibrate the `sites` model on model-labelled hosts: written ones, the directory's, and made ones."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import KFold

from greekurl.building.categories import BIAS
from greekurl.building.counting import sentences
from greekurl.building.rules import RuleFile
from greekurl.classifying.category_model import Vocabulary
from greekurl.classifying.directory import DIRECTORY_FILE, parse_directory
from greekurl.classifying.training import best_sharpness
from greekurl.classifying.vectorising import url_features
from greekurl.engine.engine import Engine
from lexicon.builders import sources, written
from lexicon.fitting.meanings import kept_features
from lexicon.fitting.synthetic import Maker

LEVELS = ("strong", "weak", "theme", "like", "label", "phrase", "clipping")
VAGUE = ("in", "on", "my", "net", "web", "site", "plus", "life", "land", "top", "spot", "gate", "τώρα", "μας")
TRADES = ("health", "professional services", "trades", "industry", "shopping", "food", "home", "cars", "education", "travel")
MADE_EACH = 70
MADE_WEIGHT = 0.3  # against a written host
PULLS = {"@": 1.0, "#": 0.3, "=": 2.0}  # toward 0, of each kind of feature's own weights
UNLABELLED_SHARE = 0.15
LEAST_WEIGHT = 0.05
Labelled = tuple[str, str, float]


def _businesses(maker: Maker, file: RuleFile, surnames: list[str]) -> Iterator[Labelled]:
    """Names as small firms choose them: a surname or a vague word, with a word of the trade, a phrase or a clipped stem."""
    pick, words, phrases = maker.pick, defaultdict(list), defaultdict[str, list[Sequence[str]]](list)
    for word, name in written.labelled_words():
        words[name].append(word)
    vague = [word for word in words.pop("none") if word.isascii()]
    for theme in written.page_themes():
        phrases[theme.category] += [own for own in sentences(theme.phrases) if len(own) == 2]
    for name in words:
        for _ in range(MADE_EACH):
            pair = [pick.choice(words[name]), pick.choice(pick.choice((surnames, vague)))]
            yield maker.host(pair[:: pick.choice((1, -1))]).text, name, MADE_WEIGHT
        yield from ((maker.host(own).text, name, MADE_WEIGHT) for own in pick.sample(phrases[name], min(len(phrases[name]), 25)))
    for name in file.get("clippings", kind=dict):
        for clipping in pick.choices(file.words("clippings", name), k=MADE_EACH // 2):
            other = pick.choice((pick.choice(vague), pick.choice(surnames), pick.choice(surnames)[:4]))
            yield maker.host([clipping.strip("-"), other][:: -1 if clipping[0] == "-" else 1]).text, name, MADE_WEIGHT
    # A surname alone may be any trade's.
    yield from ((maker.host([name]).text, pick.choice(TRADES), MADE_WEIGHT) for name in pick.sample(surnames, 150))


def _made(engine: Engine, file: RuleFile) -> Iterator[Labelled]:
    """A trade beside a place, a surname or an affix; and the names of institutions."""
    maker = Maker(engine.model, 0)
    pick, places = maker.pick, written.places()
    towns, genitives = ([place.forms[at] for place in places if len(place.forms) > 1] for at in (0, 1))
    others = [
        towns,
        genitives,
        [name for name in sources.surnames() if name.isalpha()],
        ["hellas", "online", "24", "center", "pro", "plus", "net"],
    ]
    for name in file.get("categories", kind=dict):
        words = [word for word in file.words("categories", name, "strong") if word.isalpha()]
        words += [phrase for theme in written.themes() if theme.category == name for phrase in theme.phrases if phrase.isalpha()][
            :: 1 + (name == "shopping")
        ]
        for _ in range(MADE_EACH):
            yield (
                maker.host([pick.choice(words), pick.choice(pick.choice(others))][:: pick.choice((1, 1, -1))]).text,
                name,
                MADE_WEIGHT,
            )
    yield from _businesses(maker, file, others[2])
    yield from (
        (maker.case("", [town], "host", "", after=".gr").text, "government", MADE_WEIGHT) for town in pick.sample(towns, 120)
    )
    # A local paper is its town with a word of the press, or with one that says nothing.
    press = [word for word in file.words("categories", "news", "weak") if word.isalpha()]
    for _ in range(3 * MADE_EACH):
        pair = [pick.choice(press), pick.choice(pick.choice((towns, genitives, ["e", "to", "o", "i", "the", "24"])))]
        yield maker.host(pair[:: pick.choice((1, -1))]).text, "news", MADE_WEIGHT
        yield maker.host([pick.choice(towns), pick.choice(VAGUE)][:: pick.choice((1, -1))]).text, "news", MADE_WEIGHT
    for table, order in (("institutions", 1), ("institution_endings", -1)):
        for name in file.get(table, kind=dict):
            for rest in (*pick.sample(genitives, 30), *(town[: pick.choice((1, 2, 3))] for town in pick.sample(towns, 25))):
                yield (
                    maker.case("", [pick.choice(file.words(table, name)[:4]), rest][::order], "slug", "", after=".gr").text,
                    name,
                    MADE_WEIGHT,
                )
    for name in file.get("categories", kind=dict):
        suffixes = [word for word in file.words("categories", name, "strong") if word.startswith(".")]
        yield from (
            (maker.case("", [town], "slug", "", after=suffix).text, name, MADE_WEIGHT)
            for suffix in suffixes
            for town in pick.sample(towns, 10)
        )
        # Such a suffix is only given to bodies of its kind, whatever their names say.
        stems = [stem.strip("-") for own in file.get("clippings", kind=dict) for stem in file.words("clippings", own)]
        yield from ((stem + suffix, name, MADE_WEIGHT) for suffix in suffixes for stem in pick.sample(stems, 25))


def labelled_hosts(data: Path, engine: Engine, file: RuleFile) -> list[Labelled]:
    """The `dev` sets are opened only to keep their hosts out."""
    lines = (written.FOLDER / "site-names.txt").read_text(encoding="utf-8").splitlines()
    own = parse_directory((line if line[:1] in "[#" else line.replace(" ", ".gr ") + ".gr" for line in lines), "site-names.txt")
    known = parse_directory((sources.PROJECT / "rules" / DIRECTORY_FILE).read_text(encoding="utf-8").splitlines(), DIRECTORY_FILE)
    hosts = [*((host, name, 1.0) for host, name in {**known, **own}.items()), *_made(engine, file)]
    scored = {
        engine.split(row["url"]).site for name in ("sites", "registry", "hosts") for row in sources.rows(data, f"{name}.dev")
    }
    return [each for each in hosts if engine.split(each[0]).site not in scored]


def _fit(matrix: Any, labels: Any, counts: Any, tied: Any, pulls: Any) -> tuple[Any, Any]:
    """A softmax. A group's weight for its own category is shared by all groups of its level, and each may then differ."""
    size, classes = tied.shape[1:]
    wanted = np.eye(classes)[labels]

    def unpacked(values: Any) -> tuple[Any, Any, Any]:
        own = values[: size * classes].reshape(size, classes)
        return own, own + np.tensordot(values[-len(tied) :], tied, 1), values[size * classes : -len(tied)]

    def loss(values: Any) -> tuple[float, Any]:
        own, weights, bias = unpacked(values)
        logs = log_softmax(matrix @ weights + bias, axis=1)
        errors = counts[:, None] * (np.exp(logs) - wanted)
        slope = matrix.T @ errors
        value = -(counts[:, None] * wanted * logs).sum() + (pulls * own**2).sum() / 2
        return value, np.concatenate([(slope + pulls * own).ravel(), errors.sum(axis=0), np.tensordot(tied, slope, 2)])

    start = np.zeros(size * classes + classes + len(tied))
    return unpacked(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x)[1:]


def site_weights(data: Path, engine: Engine, vocabulary: Vocabulary) -> tuple[list[str], dict[str, Any]]:
    file = RuleFile(sources.PROJECT / "rules", "sites.toml")
    categories, hosts = list(file.get("categories", kind=dict)), labelled_hosts(data, engine, file)
    random.Random(0).shuffle(hosts)
    found = url_features(engine, (host for host, _, _ in hosts), vocabulary, shapes=True)
    pick = random.Random(1)
    features = [
        kept_features(each, count < 1 and pick.random() < UNLABELLED_SHARE, count < 1)
        for each, (_, _, count) in zip(found, hosts, strict=True)
    ]
    vectorizer = DictVectorizer().fit([*features, {f"@{name} {level}": 1 for name in categories for level in LEVELS}])
    names, matrix = vectorizer.feature_names_, sparse.csr_array(vectorizer.transform(features))
    labels, counts = np.array([categories.index(name) for _, name, _ in hosts]), np.array([count for _, _, count in hosts])
    tied = np.array([[[name == f"@{category} {level}" for category in categories] for name in names] for level in LEVELS], float)
    pulls = np.array([[PULLS[name[0]]] for name in names])
    scores = np.zeros((len(hosts), len(categories)))
    for seen, unseen in KFold(4).split(labels):
        weights, bias = _fit(matrix[seen], labels[seen], counts[seen], tied, pulls)
        scores[unseen] = matrix[unseen] @ weights + bias
    real = counts == 1
    print(
        f"sites: {len(hosts):,} hosts; {(scores.argmax(axis=1) == labels)[real].mean():.1%} right in cross-validation",
        file=sys.stderr,
    )
    weights, bias = (best_sharpness(scores[real], labels[real]) * part for part in _fit(matrix, labels, counts, tied, pulls))
    weights -= np.median(weights, axis=1, keepdims=True)
    return categories, {
        BIAS: bias,
        **{name: row for name, row in zip(names, weights, strict=True) if abs(row).max() >= LEAST_WEIGHT},
    }

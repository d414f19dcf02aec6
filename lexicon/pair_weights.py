"""Fit `rules/pairs.toml`: `python -m lexicon.pair_weights DATA`. Then run `python -m greekurl.building`."""

import re
import sys
import tomllib
from collections.abc import Iterator, Sequence
from itertools import chain, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from greekurl.engine.engine import Engine, default_engine
from greekurl.matching.auditing import checked
from greekurl.matching.matcher import PageIndex
from greekurl.matching.pairs import NAMES
from greekurl.redirecting.proposing import linker_of
from greekurl.text.letters import fold
from greekurl.text.search_key import key_of
from greekurl.text.words import words_of
from lexicon.builders import sources
from lexicon.fitting.made_pairs import Material, Migration
from lexicon.manifest import record

Array = Any
RULES = sources.PROJECT / "rules" / "pairs.toml"
PULL, FOLDS = 0.6, 5
LEAST_SURE = 0.93  # the real moves are too few to vouch for a lower threshold
MADE_WEIGHT = 0.2  # of a made move, against a real one
SURE_PRECISION, FALSE_ERRORS = 0.98, 0.005
OTHER_PAGE, OTHER_FORM = 0.9, 0.75  # how right a page is that has the query's words but is not its source, or has them inflected


class Examples(NamedTuple):
    """Pairs of one group exclude each other, and may all be wrong."""

    values: Array  # a column for each pair
    group: Array
    target: Array
    weight: Array

    def where(self, wanted: Array) -> "Examples":
        return Examples(*(column[..., wanted] for column in self))

    def shares(self, weights: Array) -> Array:
        odds = np.exp(np.minimum(weights[: len(self.values)] @ self.values, 50))
        return odds / (1 + np.bincount(self.group, odds))[self.group]


def joined(parts: Sequence[Examples]) -> Examples:
    firsts = np.cumsum([0, *(part.group.max(initial=0) + 1 for part in parts)])
    moved = (part._replace(group=part.group + first) for part, first in zip(parts, firsts, strict=False))
    return Examples(*(np.concatenate(column, axis=-1) for column in zip(*moved, strict=True)))


def fit(examples: Examples, defaults: Array) -> Array:
    """A conditional logit, which for groups of one is a logistic regression."""
    values, size = examples.values.astype(float), len(examples.values)
    of_groups = np.bincount(examples.group, examples.weight) / np.maximum(np.bincount(examples.group), 1)

    def loss(weights: Array) -> tuple[float, Array]:
        odds, moved = np.minimum(weights @ values, 50), weights - defaults[:size]
        wholes = 1 + np.bincount(examples.group, np.exp(odds))
        value = of_groups @ np.log(wholes) - (examples.weight * examples.target) @ odds + PULL * moved @ moved / 2
        return value, values @ (examples.weight * (np.exp(odds) / wholes[examples.group] - examples.target)) + PULL * moved

    fitted = minimize(loss, defaults[:size], jac=True, method="L-BFGS-B", options={"maxiter": 1000, "maxcor": 50}).x
    return np.append(fitted, np.zeros(len(defaults) - size))


def held_out(examples: Examples, defaults: Array) -> Array:
    shares = np.zeros(len(examples.target))
    for fold_number in range(FOLDS):
        unseen = examples.group % FOLDS == fold_number
        shares[unseen] = examples.where(unseen).shares(fit(examples.where(~unseen), defaults))
    return shares


def moves(engine: Engine, migration: Migration, weights: Array, weight: float) -> Examples:
    linker, pages = linker_of(engine, migration.old, migration.new)
    links, wanted = (
        linker.links(dict(zip(NAMES, weights, strict=True)), NAMES)[0],
        [url for url, page in zip(migration.wanted, pages, strict=True) if page.layout],
    )
    target = np.array(linker.new.urls, object)[links.new] == np.array(wanted, object)[links.old]
    values = np.array([links.values.get(name, np.zeros(len(target))) for name in NAMES], np.float32)
    return Examples(values, links.old.astype(int), target.astype(float), np.full(len(target), weight))


def fit_redirects(data: Path, engine: Engine, material: Material, defaults: Array) -> tuple[Array, float]:
    [shop] = sources.rows(data, "renames.train")
    pages = [(page["url"], page["title"]) for page in shop["pages"]]
    real = Migration([(move["old"], "") for move in shop["moves"]], pages, [move["new"] for move in shop["moves"]])
    made = [material.migration(site, size) for site in material.sites for size in (8, 8, 15, 15, 40, 40, 150, 150, 600, 3000)]
    weights = defaults
    for _ in range(2):  # what is learnt of ids and folders depends on the weights
        examples = joined([moves(engine, real, weights, 1), *(moves(engine, each, weights, MADE_WEIGHT) for each in made)])
        weights = fit(examples, defaults)
    shares = held_out(examples, defaults)[is_real := examples.weight == 1]
    groups, is_right = examples.group[is_real], examples.target[is_real] > 0
    is_best = (
        shares
        >= np.maximum.reduceat(shares, np.flatnonzero(np.diff(groups, prepend=-1)))[np.unique(groups, return_inverse=True)[1]]
    )
    sure = next(
        (float(least) for least in np.arange(LEAST_SURE, 0.995, 0.01) if is_right[shares >= least].mean() >= SURE_PRECISION), 0.99
    )
    count = sum(map(bool, real.wanted))
    figures = (is_right.sum() / count, (is_best & is_right).sum() / count, is_right[shares >= sure].sum() / count)
    print("renames: among the candidates {:.1%}, first {:.1%}, sure {:.1%}".format(*figures), file=sys.stderr)
    return weights, round(sure, 2)


def answers(engine: Engine, material: Material) -> Iterator[Examples]:
    def lemmas(words: frozenset[str]) -> set[str]:
        return {engine.lemmatiser.analyse(word).lemma for word in words}

    for site, size in product([*material.sites, *map(material.shortened, material.sites[1:3])], (20, 200, 4000)):
        rows = material.pick.sample(site, min(size, len(site)))
        kept = rows[: len(rows) * 9 // 10]
        is_short = site not in material.sites
        index = PageIndex(engine, kept if material.pick.random() < 0.5 and not is_short else [url for url, _ in kept])
        titles = {url: frozenset(map(fold, words_of(title))) for url, title in kept}
        keys = {url: set(map(key_of, own)) for url, own in titles.items()}
        queries, of_pages = list(material.queries(rows, min(8 * size, 1000))), {url: lemmas(own) for url, own in titles.items()}
        queries = [query for query in queries if not is_short or not query.source or len(query.words) > 4]
        scored, target = index.scored(index.terms([query.text for query in queries]), 3), []
        owners = np.repeat(np.arange(len(queries)), list(map(len, scored.pages)))
        for row, page in zip(owners.tolist(), chain(*scored.pages), strict=True):
            (_, words, source), url = queries[row], index.urls[page]
            target.append(
                1
                if url == source
                else OTHER_PAGE
                if set(map(key_of, words)) <= keys[url]
                else OTHER_FORM * (lemmas(words) <= of_pages[url])
            )
        yield Examples(scored.values, np.arange(len(target)), np.array(target), np.bincount(owners)[owners] ** -0.5)


def fit_audit(engine: Engine, material: Material, defaults: Array) -> tuple[Array, float]:
    parts, sound_pages = [], 0
    for rows, sound in map(material.audited, material.sites):
        _, _, doubtful, values = checked(engine, rows)
        parts.append(
            Examples(values, np.arange(len(doubtful)), np.array([float(sound[at]) for at, _ in doubtful]), np.ones(len(doubtful)))
        )
        sound_pages += sum(sound)
    shares = held_out(examples := joined(parts), defaults)
    threshold = min(float(np.sort(shares[examples.target > 0])[int(FALSE_ERRORS * sound_pages)]), 0.5)
    print(f"audit: {(shares[examples.target == 0] < threshold).mean():.1%} of reused pages are errors", file=sys.stderr)
    return fit(examples, defaults), round(threshold, 2)


def main(data: Path) -> None:
    text, engine = RULES.read_text(encoding="utf-8"), default_engine()
    material, defaults = Material(data, engine), np.array([tomllib.loads(text)["features"][name]["default"] for name in NAMES])
    (of_redirects, sure), (of_audit, other_page) = (
        fit_redirects(data, engine, material, defaults),
        fit_audit(engine, material, 0 * defaults),
    )
    columns = np.array([of_redirects, fit(joined(list(answers(engine, material))), defaults), of_audit]).round(3) + 0.0
    for name, weights in zip(NAMES, columns.T.tolist(), strict=True):
        text = re.sub(rf"(?m)^{name} = \{{ weights = \[.*?\]", f"{name} = {{ weights = {weights}", text)
    for name, value in (("sure", sure), ("other_page", other_page)):
        text = re.sub(rf"(?m)^{name} = [\d.]+", f"{name} = {value}", text)
    RULES.write_text(text, encoding="utf-8", newline="\n")
    record("pairs", data)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

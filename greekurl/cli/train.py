import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import click

from greekurl.classifying.taxonomy import taxonomy
from greekurl.classifying.word_lists import model_from_lists
from greekurl.cli.options import READING_OPTIONS, engine_options, file_options, given_files, more_files_option
from greekurl.cli.paths import EXISTING_PATH, OUTPUT_FILE
from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.threads import chunks_of
from greekurl.files.documents import write_document
from greekurl.files.text import files_in
from greekurl.reading.batch import KEYWORDS
from greekurl.tables.columns import CATEGORY, Column
from greekurl.tables.inputs import all_rows
from greekurl.tables.source import InputOptions
from greekurl.tables.write import aligned
from greekurl.text.letters import clean_text, fold


def _label_key(label: str) -> str:
    return " ".join(fold(clean_text(unicodedata.normalize("NFKC", label)).casefold()).split())


def _fit(
    files: tuple[Path, ...], label: str | None, base: Literal["sites"] | None, options: InputOptions, engine: Engine, output: Path
) -> None:
    from greekurl.classifying.training import FEWEST_OF_CLASS, LabelledUrl, train

    column = Column((label,) if label else CATEGORY.names, option="--label")
    examples, spellings = [], {kind.category: kind.category for kind in taxonomy() if base}
    left_out: Counter[str] = Counter()
    for rows in chunks_of(all_rows((), files, options._replace(wanted=(column,))), BATCH_ROWS):
        readings = engine.read([url for url, _ in rows], KEYWORDS)
        for row, (url, name) in enumerate(rows):
            if cause := readings.errors.get(row, "" if name else "it has no label"):
                left_out[cause] += 1
            else:  # Sports and sports are one class, under the spelling that came first
                examples.append(LabelledUrl(url, readings.site(row), spellings.setdefault(_label_key(name), clean_text(name))))
    for cause, count in left_out.items():
        click.echo(f"greekurl: {count:,} rows left out: {cause}", err=True)
    sizes = Counter(example.label for example in examples)
    if lone := [name for name, size in sizes.items() if size < FEWEST_OF_CLASS]:
        shown = ", ".join(map(repr, lone[:10])) + (" and more" if len(lone) > 10 else "")
        click.echo(f"greekurl: left out, since a class needs {FEWEST_OF_CLASS} rows and these have one: {shown}", err=True)
        examples = [example for example in examples if sizes[example.label] >= FEWEST_OF_CLASS]
    model, validation = train(examples, engine, base)
    write_document(output, model)
    click.echo(f"{len(examples):,} URLs, {len(sizes) - len(lone)} classes, {validation.folds}")
    click.echo(f"accuracy {validation.accuracy:.1%}, macro-F1 {validation.macro_f1:.1%}")
    click.echo(f"always naming the largest class: {validation.baseline:.1%}")
    if validation.answered:
        shares = f"answers {validation.answered:.1%}, of which {validation.right_of_answered:.1%} are right"
        click.echo(f"threshold {model.threshold}: it {shares}\n")
    else:
        click.echo("threshold 1: it does no better than that, so it will abstain. It needs more rows, or URLs with words\n")
    click.echo(
        aligned(("class", "rows", "right", "taken for"), list(_confusions(model.categories, validation.confusion))), nl=False
    )


def _confusions(names: list[str], confusion: list[list[int]]) -> Iterator[tuple[object, ...]]:
    """A row for each class, since a square of many would not fit a terminal."""
    for at, counts in enumerate(confusion):
        wrong = Counter({name: count for name, count in zip(names, counts, strict=True) if count and name != names[at]})
        if any(counts):
            yield names[at], sum(counts), counts[at], ", ".join(f"{name} {count}" for name, count in wrong.most_common(2))


@click.command()
@click.argument("files", nargs=-1, type=EXISTING_PATH, metavar="FILE...")
@more_files_option
@click.option("--output", "-o", type=OUTPUT_FILE, required=True, help="The model file to write.")
@click.option("--label", metavar="COLUMN", help="The column of classes.  [default: category, label, class or topic]")
@click.option("--base", type=click.Choice(["sites"]), help="Start from this built-in model, and keep its categories.")
@click.option("--word-lists", is_flag=True, help="Each FILE, or each .txt in a folder, is one category's words.")
@file_options
@engine_options(*READING_OPTIONS)
def train(
    files: tuple[Path, ...],
    more: tuple[Path, ...],
    output: Path,
    label: str | None,
    base: Literal["sites"] | None,
    word_lists: bool,
    options: InputOptions,
    engine: Engine,
) -> None:
    """Make a model for `classify` from labelled URLs, or from word lists.

    \b
    Examples:
      greekurl train labelled.csv --output mine.json
      greekurl train labelled.csv --base sites --output mine.json
      greekurl train --word-lists wine.txt beer.txt --output drinks.json
    """
    files = tuple(given_files(files, more))
    if base and word_lists:
        raise click.UsageError("--base needs labelled URLs, so it cannot be used with --word-lists")
    if not word_lists:
        _fit(files, label, base, options, engine, output)
        return
    model = model_from_lists(files_in(files, (".txt",)), engine.lemmatiser)
    write_document(output, model)
    click.echo(f"{len(model.vocabulary):,} entries in {len(model.categories)} categories")

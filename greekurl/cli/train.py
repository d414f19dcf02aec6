import unicodedata
from collections import Counter
from pathlib import Path

import click

from greekurl.classifying.word_lists import model_from_lists
from greekurl.cli.listing import aligned
from greekurl.cli.options import READING_OPTIONS, extractor_options, file_options
from greekurl.cli.paths import EXISTING_PATH, OUTPUT_FILE
from greekurl.errors import UrlError
from greekurl.extraction.extractor import Extractor
from greekurl.files.columns import Column
from greekurl.files.documents import write_document
from greekurl.files.inputs import all_rows
from greekurl.files.rows import Unreadable
from greekurl.files.source import InputOptions
from greekurl.files.text import files_in
from greekurl.text.letters import clean_text, fold

LABEL_NAMES = ("category", "label", "class", "topic", "κατηγορία")


def _label_key(label: str) -> str:
    return " ".join(fold(clean_text(unicodedata.normalize("NFKC", label)).casefold()).split())


def _fit(files: tuple[Path, ...], label: str | None, options: InputOptions, extractor: Extractor, output: Path) -> None:
    from greekurl.classifying.training import FEWEST_OF_CLASS, Example, train

    column = Column((label,) if label else LABEL_NAMES, option="--label")
    examples, spellings = [], dict[str, str]()
    left_out: Counter[str] = Counter()
    for url, name in all_rows((), files, options._replace(wanted=(column,))):
        try:
            if isinstance(url, Unreadable) or not name:
                raise UrlError(url.cause if isinstance(url, Unreadable) else "it has no label")
            # Sports and sports are one class, under the spelling that came first.
            examples.append(Example(url, extractor.split(url).site, spellings.setdefault(_label_key(name), clean_text(name))))
        except UrlError as error:
            left_out[str(error)] += 1
    for cause, count in left_out.items():
        click.echo(f"greekurl: {count:,} rows left out: {cause}", err=True)
    sizes = Counter(example.label for example in examples)
    if lone := [name for name, size in sizes.items() if size < FEWEST_OF_CLASS]:
        shown = ", ".join(map(repr, lone[:10])) + (" and more" if len(lone) > 10 else "")
        click.echo(f"greekurl: left out, since a class needs {FEWEST_OF_CLASS} rows and these have one: {shown}", err=True)
        examples = [example for example in examples if sizes[example.label] >= FEWEST_OF_CLASS]
    model, validation = train(examples, extractor)
    write_document(output, model)
    click.echo(f"{len(examples):,} URLs, {len(model.categories)} classes, {validation.folds}")
    click.echo(f"accuracy {validation.accuracy:.1%}, macro-F1 {validation.macro_f1:.1%}\n")
    rows = [(name, *counts) for name, counts in zip(model.categories, validation.confusion, strict=True)]
    click.echo(aligned(("true \\ guessed", *model.categories), rows), nl=False)


@click.command()
@click.argument("files", nargs=-1, required=True, type=EXISTING_PATH, metavar="FILE...")
@click.option("--output", "-o", type=OUTPUT_FILE, required=True, help="The model file to write.")
@click.option("--label", metavar="COLUMN", help="The column of classes.  [default: category, label, class or topic]")
@click.option("--word-lists", is_flag=True, help="Each FILE, or each .txt in a folder, is one category's words.")
@file_options
@extractor_options(*READING_OPTIONS)
def train(
    files: tuple[Path, ...], output: Path, label: str | None, word_lists: bool, options: InputOptions, extractor: Extractor
) -> None:
    """Make a model for `classify` from labelled URLs, or from word lists.

    \b
    Examples:
      greekurl train labelled.csv --output mine.json
      greekurl train --word-lists wine.txt beer.txt --output drinks.json
    """
    if not word_lists:
        _fit(files, label, options, extractor, output)
        return
    model = model_from_lists(files_in(files, (".txt",)), extractor.lemmatiser)
    write_document(output, model)
    click.echo(f"{len(model.vocabulary):,} entries in {len(model.categories)} categories")

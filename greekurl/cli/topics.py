from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path

import click
import msgspec

from greekurl.cli import options
from greekurl.cli.paths import EXISTING_FILE, EXISTING_PATH, OUTPUT_FILE
from greekurl.cli.running import write_listing
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.files.documents import read_document, write_document
from greekurl.files.outputs import write_output
from greekurl.tables.escaping import printable
from greekurl.tables.write import LIST_FORMATS
from greekurl.topics import browsing
from greekurl.topics.corpora import Phraser, crawl_lines, is_crawl, saved_lines
from greekurl.topics.crawl_store import CrawlStore
from greekurl.topics.phrase_list import USUAL_LEAST_SCORE, PhraseList, add_to_prune_file, build_list, prune_file_of, read_phrases

EXPORT_FORMATS = (*LIST_FORMATS, "html", "category")
list_argument = click.argument("path", type=EXISTING_FILE, metavar="LIST")
lists_argument = click.argument("paths", type=EXISTING_FILE, nargs=-1, required=True, metavar="LIST...")


def top_option(default: int) -> options.Decorator:
    return click.option("--top", type=click.IntRange(0), default=default, show_default=True, help="Phrases to take; 0 for all.")


def _load(path: Path, top: int = 0) -> PhraseList:
    whole = read_document(path, PhraseList)
    return msgspec.structs.replace(whole, phrases=whole.phrases[: top or None])


def _lines(paths: Sequence[Path], relevant: bool | None, relevance: float | None, encoding: str | None) -> Iterator[str]:
    return chain.from_iterable(
        crawl_lines(path, relevant, relevance) if is_crawl(path) else saved_lines(path, encoding) for path in paths
    )


@click.group()
def topics() -> None:
    """Build and use a topic's phrase list.

    \b
    Example:
      greekurl topics build climate --output climate.json
      greekurl topics suggest climate.json klim
    """


@topics.command()
@click.argument("sources", nargs=-1, required=True, type=EXISTING_PATH, metavar="SOURCE...")
@click.option("--topic", help="The title phrase, or several parted by commas.  [default: the crawl's]")
@click.option(
    "--irrelevant",
    type=EXISTING_PATH,
    multiple=True,
    help="A crawl, folder or file on other topics.  [default: the crawl's other pages]",
)
@click.option("--known", type=EXISTING_FILE, help="About ten keyphrases that you know, one a line.  [default: proposed]")
@click.option("--stop-words", type=EXISTING_FILE, help="Further words that no phrase may hold.")
@click.option("--threshold", type=float, default=USUAL_LEAST_SCORE, show_default=True, help="The least importance score.")
@click.option("--relevance", type=click.FloatRange(0, 1), help="A relevant page's least score.  [default: the crawl's]")
@click.option("--output", "-o", type=OUTPUT_FILE, required=True, help="The list to write, as JSON.")
@options.encoding_option
@options.model_options
def build(
    sources: tuple[Path, ...],
    topic: str | None,
    irrelevant: tuple[Path, ...],
    known: Path | None,
    stop_words: Path | None,
    threshold: float,
    relevance: float | None,
    output: Path,
    encoding: str | None,
    engine: Engine,
) -> None:
    """Build a list from a crawl, or from relevant pages or texts.

    Phrases in the prune file beside the output (LIST.prune.txt) are left out.

    \b
    Example:
      greekurl topics build articles --topic "ποδόσφαιρο" --irrelevant others --output football.json
    """
    crawls = list(filter(is_crawl, sources))
    topic = topic or (CrawlStore(crawls[0]).settings().get("topic") if crawls else None)
    if not topic:
        raise click.UsageError("give the topic's title phrase with --topic")
    others = _lines(irrelevant, None, None, encoding) if irrelevant else _lines(crawls, False, relevance, encoding)
    phraser = Phraser(engine.lemmatiser, " ".join(read_phrases(stop_words)).split() if stop_words else ())
    pruned = read_phrases(prune_file_of(output)) if prune_file_of(output).exists() else ()
    relevant = _lines(sources, True, relevance, encoding)
    built, warnings = build_list(
        engine, topic, relevant, others, phraser, read_phrases(known) if known else (), pruned, threshold
    )
    write_document(output, built)
    for warning in (*warnings, f"{len(built.phrases):,} phrases written to {output}"):
        click.echo(f"greekurl: {printable(warning)}", err=True)


@topics.command()
@list_argument
@click.argument("phrases", nargs=-1, required=True)
@options.model_options
def prune(path: Path, phrases: tuple[str, ...], engine: Engine) -> None:
    """Remove phrases from a list, now and whenever it is rebuilt.

    \b
    Example:
      greekurl topics prune football.json "δεύτερο ημίχρονο"
    """
    whole, key = _load(path), Phraser(engine.lemmatiser).key
    # A stored key holds the lemmas of the model that built the list, so the phrases are read afresh.
    listed = [{phrase.key, key(phrase.text)} for phrase in whole.phrases]
    keys = {key(phrase): phrase for phrase in phrases}
    if missing := keys.keys() - set().union(*listed):
        raise InputError(f"{path} has no phrase {keys[min(missing)]!r}")
    add_to_prune_file(prune_file_of(path), phrases)
    kept = [phrase for phrase, own in zip(whole.phrases, listed, strict=True) if own.isdisjoint(keys)]
    write_document(path, msgspec.structs.replace(whole, phrases=kept))


@topics.command()
@list_argument
@click.argument("prefix")
@top_option(10)
@options.format_option(*LIST_FORMATS)
@options.model_options
def suggest(path: Path, prefix: str, top: int, format: str | None, engine: Engine) -> None:
    """Complete a prefix typed in Greek, with or without accents, or in Greeklish.

    \b
    Example:
      greekurl topics suggest football.json "ethniki om"
    """
    found = islice(browsing.suggestions(engine.model.spelling, _load(path).phrases, prefix), top or None)
    write_listing(("phrase", "score"), ((phrase.text, phrase.score) for phrase in found), format, None)


@topics.command()
@list_argument
@top_option(100)
@options.format_option(*LIST_FORMATS)
def clusters(path: Path, top: int, format: str | None) -> None:
    """Group related phrases under the word that they share.

    \b
    Example:
      greekurl topics clusters football.json
    """
    groups = browsing.clusters(_load(path, top).phrases)
    write_listing(
        ("cluster", "phrase", "score"),
        ((name, p.text, p.score) for name, members in groups.items() for p in members),
        format,
        None,
    )


@topics.command()
@lists_argument
@top_option(25)
@options.format_option("text", "csv")
def compare(paths: tuple[Path, ...], top: int, format: str | None) -> None:
    """Show several topics' best phrases side by side.

    \b
    Example:
      greekurl topics compare football.json climate.json
    """
    lists = [_load(path, top) for path in paths]
    write_listing(
        [each.topic for each in lists], zip_longest(*([phrase.text for phrase in each.phrases] for each in lists)), format, None
    )


@topics.command()
@lists_argument
@top_option(0)
@options.output_option
@options.format_option(*EXPORT_FORMATS)
@options.model_options
def export(paths: tuple[Path, ...], top: int, output: Path | None, format: str | None, engine: Engine) -> None:
    """Write lists as a table, as a page to browse, or as a category for `train --word-lists`.

    \b
    Examples:
      greekurl topics export football.json --output football.html
      greekurl topics export football.json --format category --top 200 --output football.txt
    """
    lists, format = [_load(path, top) for path in paths], options.chosen_format(format, output, EXPORT_FORMATS)
    if format == "html":
        write_output(output, browsing.html_page(engine.model.spelling, lists))
    elif format == "category":
        titles = (title.partition("^")[0].strip() for each in lists for title in each.topic.split(","))
        write_output(
            output, "".join(printable(line) + "\n" for line in chain(titles, (p.text for each in lists for p in each.phrases)))
        )
    else:
        rows = ((each.topic, phrase.text, phrase.score, *phrase.counts) for each in lists for phrase in each.phrases)
        write_listing(("topic", "phrase", "score", "f1", "f2", "f3", "f4"), rows, format, output)

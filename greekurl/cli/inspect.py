import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from greekurl.cli.options import READING_OPTIONS, engine_options
from greekurl.engine.engine import Engine
from greekurl.engine.explaining import Choice, TokenStory, explain
from greekurl.files.outputs import write_output
from greekurl.tables.escaping import json_line, printable
from greekurl.text.letters import encodable

PIPE_WIDTH = 200
MOST_FEATURES = 4


def _rules(choice: Choice) -> str:
    return " ".join(f"{latin}→{greek}" + (f"({cost})" if cost >= 0.3 else "") for latin, greek, cost in choice.rules)


def _features(choice: Choice) -> str:
    """The weightiest, since all are in the JSON."""
    costs = sorted(((name, value * weight) for name, value, weight in choice.features), key=lambda item: -abs(item[1]))
    return " ".join(f"{name}({cost:.1f})" for name, cost in costs[:MOST_FEATURES] if name != "spelling")


def _token_table(story: TokenStory) -> Table:
    table = Table("", "letters", "word", "kind", box=None, header_style="dim")
    for name in ("confidence", "word cost", "spelling cost"):
        table.add_column(name, justify="right")
    table.add_column("rules (cost)")
    table.add_column("features (cost)")
    for choice in story.choices:
        word = choice.word
        kind = f"{word.lang} {'guessed ' * word.guessed}{word.kind}"
        cells = (
            "*" * choice.chosen,
            choice.letters,
            word.text,
            kind,
            f"{word.confidence:.3f}",
            choice.word_cost,
            choice.spelling_cost,
        )
        table.add_row(
            *(Text(str(cell)) for cell in (*cells, _rules(choice), _features(choice))),
            style="bold green" if choice.chosen else "",
        )
    return table


@click.command()
@click.argument("url")
@click.option("--format", "-f", type=click.Choice(["text", "json"]), default="text")
@engine_options(*READING_OPTIONS)
def inspect(url: str, format: str, engine: Engine) -> None:
    """Show why a URL reads as it does.

    Costs are in nats: 2.3 more is ten times as unlikely.

    \b
    Example:
      greekurl inspect pamediakopes.gr
    """
    story = explain(engine, encodable(url))
    if format == "json":
        write_output(None, json_line(story))
        return
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    scheme = max(story.schemes, key=story.schemes.__getitem__)
    console.print("Parts", style="bold")
    for name, text in story.parts:
        console.print(Text.assemble((f"  {name:10}", "cyan"), printable(text)))
    for token in story.tokens:
        work = f"  trie branches: {token.followed} followed, {token.pruned} pruned (no such prefix), {token.outbid} too dear"
        console.print(Text.assemble((f"\nToken {token.token}", "bold"), (work, "dim")), _token_table(token))
    console.print("\nReadings", style="bold")
    for reading in story.readings:
        console.print(Text.assemble((f"  {reading.probability:6.1%}  ", "cyan"), " ".join(word.text for word in reading.words)))
    console.print(f"\nGreek: {story.greek_probability:.0%}. Likeliest spelling scheme: {scheme} ({story.schemes[scheme]:.0%}).")
    if story.subjects:
        subject = max(story.subjects, key=story.subjects.__getitem__)
        console.print(f"Likeliest subject: {subject} ({story.subjects[subject]:.0%}).")
    console.print(f"Memo hits: {story.memo_hits}. Searches: {story.searches}.")
    console.print(Text.assemble(("Keywords: ", "bold"), (" ".join(story.keywords), "green")))

import click

from greekurl.cli.options import READING_OPTIONS, engine_options
from greekurl.cli.stories import Story
from greekurl.engine.engine import Engine
from greekurl.engine.explaining import explain
from greekurl.errors import UrlError
from greekurl.files.outputs import open_output
from greekurl.jobs.classify import classify_job
from greekurl.tables.escaping import json_line
from greekurl.text.letters import encodable


@click.command()
@click.argument("urls", nargs=-1, required=True, metavar="URL...")
@click.option("--verbose", "-v", is_flag=True, help="Also list every candidate word, with its costs.")
@click.option("--format", "-f", type=click.Choice(["text", "json"]), default="text", help="json is a line for each URL.")
@engine_options("method", *READING_OPTIONS)
def inspect(urls: tuple[str, ...], verbose: bool, format: str, engine: Engine) -> None:
    """Show how a URL reads, what the site is, and why.

    \b
    Examples:
      greekurl inspect pamediakopes.gr
      greekurl inspect --verbose geros.gr/kalhmera
    """
    refused = []
    jobs = {model: classify_job(engine, model) for model in ("sites", "content") if format == "text"}
    with open_output(None) as file:
        for at, url in enumerate(map(encodable, urls)):
            try:
                story, result = explain(engine, url), engine.extract(url)
            except UrlError as error:
                refused.append(f"{url[:200]}: {error}" if len(urls) > 1 else str(error))
                continue
            story.keywords = result.keywords
            if format == "json":
                file.write(json_line(story))
                continue
            verdicts = {model: job.verdicts([url])[0] for model, job in jobs.items()}
            text = Story(story, result, verdicts, engine.options.method).text(verbose)
            file.write(("\n" * (at > len(refused)) + text).encode())
    if refused:
        raise UrlError("; ".join(refused))

import click

from greekurl.batch.tasks import ExtractTask
from greekurl.cli.options import Inputs, extractor_options, input_options
from greekurl.cli.running import Run, run_options, run_task
from greekurl.extraction.extractor import Extractor


@click.command()
@input_options
@run_options
@extractor_options()
def extract(inputs: Inputs, run: Run, extractor: Extractor) -> None:
    """Print the keywords of URLs.

    \b
    Examples:
      greekurl extract pamediakopes.gr
      greekurl extract --input Pages.csv --keep Clicks --output keywords.csv
    """
    run_task(ExtractTask(extractor), extractor.settings, inputs, run)

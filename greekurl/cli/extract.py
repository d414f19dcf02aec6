import click

from greekurl.cli.options import Inputs, engine_options, input_options
from greekurl.cli.running import Run, run_job, run_options
from greekurl.engine.engine import Engine
from greekurl.jobs.extract import Extract


@click.command()
@input_options
@run_options
@engine_options()
def extract(inputs: Inputs, run: Run, engine: Engine) -> None:
    """Print the keywords of URLs.

    \b
    Examples:
      greekurl extract pamediakopes.gr
      greekurl extract --input Pages.csv --keep Clicks --output keywords.csv
    """
    run_job(Extract(engine), inputs, run)

from functools import partial
from pathlib import Path

import click

from greekurl.batch.classify_task import ClassifyTask
from greekurl.classifying.classifier import Classifier
from greekurl.cli.options import READING_OPTIONS, Inputs, directory_options, extractor_options, input_options
from greekurl.cli.running import Run, run_options, run_task
from greekurl.extraction.extractor import Extractor


@click.command()
@click.option(
    "--model",
    default="sites",
    show_default=True,
    metavar="sites|content|pages|PATH",
    help="PATH is a file made by `greekurl train`.",
)
@click.option("--threshold", type=click.FloatRange(0, 1), help="Abstain below this score.  [default: the model's]")
@click.option("--by-site", is_flag=True, help="One verdict for each site, from all its URLs.")
@directory_options
@input_options
@run_options
@extractor_options("parts", *READING_OPTIONS)
def classify(
    model: str, threshold: float | None, by_site: bool, directory: bool | Path, inputs: Inputs, run: Run, extractor: Extractor
) -> None:
    """Name a site's category or a page's topic from the URL alone.

    With no evidence it abstains: ? in text, null in JSON.

    \b
    Examples:
      greekurl classify pamediakopes.gr
      greekurl classify --model pages --input urls.txt --output topics.csv
    """
    if by_site and (run.keep or run.scheduler):
        raise click.UsageError("--by-site merges rows, so it cannot be used with --keep or --scheduler")
    classifier = Classifier(model, threshold=threshold, extractor=extractor, directory=directory)
    task = ClassifyTask(classifier)
    pooled = partial(task.site_batches, workers=run.workers or 1) if by_site else None
    run_task(task, classifier.settings if run.scheduler else "", inputs, run, pooled)

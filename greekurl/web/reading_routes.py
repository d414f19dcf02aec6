"""The routes that read a few URLs or one text."""

from fastapi import APIRouter, Response

from greekurl.engine.explaining import Explanation, explain
from greekurl.engine.pinning import Pinning, pinning
from greekurl.engine.running_text import transliterate_text
from greekurl.jobs.classify import VERDICT
from greekurl.jobs.extract import RESULT
from greekurl.jobs.keys import keys_of
from greekurl.matching.habits import habits_of
from greekurl.matching.slugs import Slugger
from greekurl.pages.document import read_page
from greekurl.pages.keyphrases import PagePhrases, Rater
from greekurl.pages.markup import parse_html
from greekurl.pages.weights import EXTENDED, PUBLISHED
from greekurl.text.letters import encodable
from greekurl.web import schemas
from greekurl.web.common import WithReaders, json_response, within_limit
from greekurl.web.schemas import answers

api = APIRouter(prefix="/api")


@api.post("/extract", responses=answers(schemas.Results))
def extract(body: schemas.ExtractRequest, readers: WithReaders) -> Response:
    """One record for each URL, in order. A refused URL's record has `url` and `error` alone."""
    options = body.model_dump(exclude={"urls"}, exclude_defaults=True)
    urls = within_limit(body.urls, max(body.alternatives, 5 if body.method == "hidden" else 1))
    engine = readers.variant(**options) if options else readers.engine
    return json_response({"results": list(map(RESULT.record, engine.results(urls)))})


@api.post("/classify", responses=answers(schemas.Verdicts))
def classify(body: schemas.ClassifyRequest, readers: WithReaders) -> Response:
    """One verdict for each URL, in order."""
    return json_response({"results": list(map(VERDICT.record, readers.classifier(body.model).items(within_limit(body.urls))))})


@api.post("/inspect", responses=answers(Explanation))
def inspect(body: schemas.InspectRequest, readers: WithReaders) -> Response:
    """Why a URL reads as it does."""
    return json_response(explain(readers.engine, encodable(body.url)))


@api.post("/transliterate", responses=answers(schemas.Text))
def transliterate(body: schemas.TransliterateRequest, readers: WithReaders) -> Response:
    """Running Greeklish as Greek."""
    return json_response({"text": transliterate_text(readers.engine, encodable(body.text))})


@api.post("/phrases", responses=answers(PagePhrases))
def keyphrases(body: schemas.PhrasesRequest, readers: WithReaders) -> Response:
    """The keyphrases of a page's HTML. Its frames and links are not followed."""
    rater = Rater(readers.engine, PUBLISHED if body.published else EXTENDED, body.top)
    return json_response(rater.of_page(read_page(parse_html(encodable(body.html), None))))


@api.post("/pin", responses=answers(Pinning))
def pin(body: schemas.PinRequest, readers: WithReaders) -> Response:
    """The keywords of one of `inspect`'s readings, and the lexicon lines that make it the best."""
    return json_response(pinning(readers.engine, encodable(body.url), body.reading))


@api.post("/keys", responses=answers(schemas.Keys))
def keys(body: schemas.KeysRequest, readers: WithReaders) -> Response:
    """Each text's search keys."""
    return json_response({"keys": keys_of(readers.engine, within_limit(body.texts), body.lemmas)})


@api.post("/slug", responses=answers(schemas.Slugs))
def slug(body: schemas.SlugRequest, readers: WithReaders) -> Response:
    """Each title as a slug. `like` are URLs whose spelling to follow."""
    habits = habits_of(readers.engine, within_limit(body.like)) if body.like else None
    write = Slugger(readers.engine, habits or body.scheme, body.max_length, body.stop_words)
    return json_response({"slugs": list(map(write, within_limit(body.texts)))})


@api.get("/models", responses=answers(schemas.Models))
def models(readers: WithReaders) -> Response:
    """The category models that this server has."""
    return json_response({"models": list(readers.classifiers)})

"""The routes that read a few URLs or one text."""

from fastapi import APIRouter, Response

from greekurl.batch.classify_task import verdict_record
from greekurl.extraction.arrow import record_of
from greekurl.extraction.explaining import Explanation, explain
from greekurl.extraction.pinning import Pinning, pinning
from greekurl.matching.slugs import Slugger, habits_of
from greekurl.matching.terms import search_keys
from greekurl.pages.keyphrases import PagePhrases, phrases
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
    extractor = readers.variant(**options) if options else readers.extractor
    return json_response({"results": list(map(record_of, extractor.extract_many(urls)))})


@api.post("/classify", responses=answers(schemas.Verdicts))
def classify(body: schemas.ClassifyRequest, readers: WithReaders) -> Response:
    """One verdict for each URL, in order."""
    return json_response(
        {"results": list(map(verdict_record, readers.classifier(body.model).classify_many(within_limit(body.urls))))}
    )


@api.post("/inspect", responses=answers(Explanation))
def inspect(body: schemas.InspectRequest, readers: WithReaders) -> Response:
    """Why a URL reads as it does."""
    return json_response(explain(readers.extractor, encodable(body.url)))


@api.post("/transliterate", responses=answers(schemas.Text))
def transliterate(body: schemas.TransliterateRequest, readers: WithReaders) -> Response:
    """Running Greeklish as Greek."""
    return json_response({"text": readers.extractor.transliterate(encodable(body.text))})


@api.post("/phrases", responses=answers(PagePhrases))
def keyphrases(body: schemas.PhrasesRequest, readers: WithReaders) -> Response:
    """The keyphrases of a page's HTML. Its frames and links are not followed."""
    return json_response(phrases(html=encodable(body.html), top=body.top, published=body.published, extractor=readers.extractor))


@api.post("/pin", responses=answers(Pinning))
def pin(body: schemas.PinRequest, readers: WithReaders) -> Response:
    """The keywords of one of `inspect`'s readings, and the lexicon lines that make it the best."""
    return json_response(pinning(readers.extractor, encodable(body.url), body.reading))


@api.post("/keys", responses=answers(schemas.Keys))
def keys(body: schemas.KeysRequest, readers: WithReaders) -> Response:
    """Each text's search keys."""
    found = [search_keys(text, lemmas=body.lemmas, extractor=readers.extractor) for text in within_limit(body.texts)]
    return json_response({"keys": found})


@api.post("/slug", responses=answers(schemas.Slugs))
def slug(body: schemas.SlugRequest, readers: WithReaders) -> Response:
    """Each title as a slug. `like` are URLs whose spelling to follow."""
    habits = habits_of(readers.extractor, within_limit(body.like)) if body.like else None
    write = Slugger(readers.extractor, habits or body.scheme, body.max_length, body.stop_words)
    return json_response({"slugs": list(map(write, within_limit(body.texts)))})


@api.get("/models", responses=answers(schemas.Models))
def models(readers: WithReaders) -> Response:
    """The category models that this server has."""
    return json_response({"models": list(readers.classifiers)})

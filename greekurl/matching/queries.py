"""A query as people type it: what it asks for besides its subject, and the topic to file it under if no page answers."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple, cast

from greekurl.classifying.telling import telling
from greekurl.matching.relations import Relation
from greekurl.matching.seeking import Seeker, Sought
from greekurl.matching.site_rules import site_rules
from greekurl.matching.traits import Class, Traits
from greekurl.model.layout import NOUN
from greekurl.model.lemmas import Lemmatiser
from greekurl.text.search_key import key_of

Intent = Literal["buy", "learn", "place", "brand"]
LONGEST_ASIDE, LONGEST_TOPIC = 4, 3  # words
TELLING = 1.5  # in log odds, for a noun to be a topic by itself


class Query(NamedTuple):
    sought: Sought
    intent: Intent | None
    names_the_site: bool


def _asides(terms: Sequence[Traits]) -> dict[int, str]:
    """The places of the words of intent, each with its intent."""
    intents, lemmas, found = site_rules().intents, [each.term.lemma for each in terms], dict[int, str]()
    for start, each in enumerate(terms):
        for end in range(min(start + LONGEST_ASIDE, len(terms)), start, -1):
            if intent := intents.get(" ".join(lemmas[start:end])) or (end == start + 1 and intents.get(each.term.key)):
                found = dict.fromkeys(range(start, end), intent) | found
                break
    return found


def _named(terms: Sequence[Traits], names: Collection[str]) -> Iterator[int]:
    """The places of the site's own name."""
    for start in (at for at, each in enumerate(terms) if any(name.startswith(each.term.key[:2]) for name in names)):
        for end in range(start + 1, min(start + LONGEST_ASIDE, len(terms)) + 1):
            if key_of("".join(each.term.word for each in terms[start:end])) in names:
                yield from range(start, end + (end < len(terms) and terms[end].term.written in ("gr", "com")))


def _best(seeker: Seeker, traits: Traits) -> int:
    return max(seeker.ways(traits).values(), default=0)


def query_of(terms: Sequence[Traits], seeker: Seeker, names: Collection[str]) -> Query:
    """`names` are the keys of the site's names, with their words run together."""
    asides, named = _asides(terms), set(_named(terms, names))
    intents = [*asides.values(), *["brand"] * bool(named), *["place"] * any(each.kind == Class.PLACE for each in terms)]
    own = {at for at, each in enumerate(terms) if at not in asides and each.kind != Class.LITTLE}
    # A site may be named after its trade, so its name is set aside only where it is on no page.
    aside = {*asides, *(at for at in named if _best(seeker, terms[at]) < Relation.INFLECTED)}
    if len(own) == 1:  # a word of intent that the site has is then as likely to be half the subject
        aside = {at for at in aside if _best(seeker, terms[at]) < Relation.SOUND or terms[at].kind == Class.LITTLE}
    intent = min(intents, key=("buy", "place", "learn", "brand").index, default=None)
    return Query(Sought(terms, aside if own - aside else ()), cast(Intent | None, intent), bool(named) and named >= own)


def topic_of(query: Query, seeker: Seeker, lemmatiser: Lemmatiser) -> str | None:
    """A name or a telling noun that the site lacks. Failing that the query's words, since the site has each alone."""
    terms, asides = query.sought
    words = [each for at, each in enumerate(terms) if each.is_word and at not in asides]
    lacking = [(each, lemmatiser.analyse(each.term.word)) for each in words if _best(seeker, each) < Relation.INFLECTED]
    nouns = [
        (each, found) for each, found in lacking if found.traits & NOUN or found.is_name or not each.is_greek or not each.is_known
    ]
    strengths = telling([found.lemma for _, found in nouns]).tolist()
    strength, at = max(((own, -at) for at, own in enumerate(strengths)), default=(0, 0))
    if strength >= TELLING or (lacking and len(words) == 1):
        each, found = (nouns or lacking)[-at]
        word = lemmatiser.headword(each.term.word)
        return word.capitalize() if found.is_name else word
    return " ".join(each.term.word for each in words[:LONGEST_TOPIC]) or None

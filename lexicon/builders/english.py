"""The Latin vocabulary: English, the words of English host names, brands, and how often Greek text has each."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from greekurl.model import layout
from greekurl.model.entries import Entry
from greekurl.text.spelling import SpellingTable
from lexicon.builders import sources

VOCABULARY = 150_000
HOST_SHARE = 0.4
RARE_HOST_WORD_DISCOUNT = 0.85  # most words seen in one host are one firm's name
PAST_LEAD = 0.7  # of a verb's past over its form in -s
GREEKLISH_SHARE = 0.02  # of a Greek word's frequency, which a web source may have in Latin letters
BRAND_IN_GREEK = 3e-7
BRAND_COST = 14.0  # at most, outside Greek text too
COMMON_WORD = 11.5  # a brand that is a commoner word is not marked
RAREST_WHOLE = 15.0  # a rarer word may be two common ones run together
NEW_WORD_LAG = 1.5  # of a word that only Greek text has, outside it
LONGEST_BORROWED = 9  # letters; a longer word that only Greek text has is mostly a host name
UNCOMMON_WORD = 14.0
RAREST_GREEKLISH = 17.0
WORD = re.compile("[a-z]{1,24}")


def _verbs(entries: Mapping[str, Entry]) -> set[str]:
    """Past forms, and forms in -s that are much rarer than their past. A commoner one is probably a plural."""
    forms = {word: entry for word, entry in entries.items() if word != entry.lemma}
    conjugated, regular = ({entry.lemma for word, entry in forms.items() if word.endswith(ending)} for ending in ("ing", "ed"))
    irregular = conjugated - regular
    past = {
        word: entry
        for word, entry in forms.items()
        if word.endswith("ed") or (entry.lemma in irregular and not word.endswith(("s", "ing", "er", "est")))
    }
    cheapest = {entry.lemma: entry.cost for entry in sorted(past.values(), key=lambda entry: -entry.cost)}
    present = (word for word, entry in forms.items() if word.endswith("s") and entry.lemma in cheapest)
    return {*past, *(word for word in present if forms[word].cost > cheapest[forms[word].lemma] + PAST_LEAD)}


def english_entries(host_words: Counter[str], greeklish: Mapping[str, float]) -> dict[str, Entry]:
    """`greeklish` has spellings of Greek words, each with the cost past which an English word so spelled is left out."""
    general = [(word, share) for word, share in sources.frequencies("en").items() if WORD.fullmatch(word)]
    shares = {word: (1 - HOST_SHARE) * share for word, share in general[:VOCABULARY]}
    total = host_words.total()
    for word, count in host_words.items():
        if WORD.fullmatch(word) and (count > 1 or word in shares):
            shares[word] = shares.get(word, 0) + HOST_SHARE * (count - RARE_HOST_WORD_DISCOUNT) / total
    shares = {word: share for word, share in shares.items() if -math.log(share) < greeklish.get(word, math.inf)}
    # The dictionary has the plurals of Latin, which would make a colon of cola.
    lemmas = {word: lemma for word, lemma in sources.lemmas("en").items() if not word.endswith(("a", "i"))}
    entries = {
        word: Entry(word, -math.log(share), lemma if (lemma := lemmas.get(word, word)) in shares else word)
        for word, share in shares.items()
    }
    verbs = _verbs(entries)
    for word, entry in entries.items():
        is_plural = word not in verbs and word != entry.lemma and word.endswith("s")
        entries[word] = entry._replace(
            traits=layout.VERB * (word in verbs),
            slots=layout.PLURAL & layout.NOMINATIVE if is_plural else 0,
            other_lemma=word if word != entry.lemma and not word.endswith(("s", "men", "ren")) else "",  # as a borrowed noun
        )
    return entries


def shares_in_greek(
    edited: Iterable[Mapping[str, float]], greek: Mapping[str, Entry], spelling: SpellingTable
) -> dict[str, float]:
    """Each Latin word's share of general Greek text. `edited` sources have no Greeklish; that of the web's is taken off."""
    greeklish: defaultdict[str, float] = defaultdict(float)
    for word, entry in greek.items():
        every = {spelling.written(word, scheme) for scheme in range(len(spelling.schemes))} if entry.cost < 9 else set()
        for latin in every | spelling.ordinary_spellings(word) if entry.cost < 13 else ():
            greeklish[latin] += GREEKLISH_SHARE * math.exp(-entry.cost)
    web = {token: math.exp(log) for token, log in sources.web_vocabulary().items() if log > sources.FLAT_TAIL}
    shares: defaultdict[str, float] = defaultdict(float, dict.fromkeys(sources.brands(), BRAND_IN_GREEK))
    counted = [(counts, False) for counts in edited] + [(web, True), (sources.frequencies("el"), True)]
    for counts, is_web in counted:
        total = sum(counts.values())
        for token, count in counts.items():
            word = token.lower()
            share = (count - 0.7 * (count >= 1)) / total - is_web * greeklish.get(word, 0)
            if share > 0 and WORD.fullmatch(word):
                shares[word] += share / len(counted)
    return shares


def with_greek_use(english: Mapping[str, Entry], in_greek: Mapping[str, Entry], brands: Collection[str]) -> dict[str, Entry]:
    """`in_greek` has the Latin words' costs and subjects inside Greek text."""
    entries = dict(english)
    for word, used in in_greek.items():
        if word not in english and word not in brands and (used.cost > 15.5 or not 3 <= len(word) <= LONGEST_BORROWED):
            continue
        entry = english.get(word, Entry(word, used.cost + NEW_WORD_LAG, word))
        if word in brands and entry.cost > COMMON_WORD:
            entry = entry._replace(lemma=word, cost=min(entry.cost, BRAND_COST), traits=layout.BRAND, slots=0)
        entries[word] = entry._replace(cost=min(entry.cost, used.cost + NEW_WORD_LAG), in_greek=used.cost, subjects=used.subjects)
    return entries


def with_doubles_marked(english: Mapping[str, Entry], greek: Mapping[str, Entry], spelling: SpellingTable) -> dict[str, Entry]:
    """Mark the words that spell a Greek word too (agora), and the rare ones that are also two common words (autoblog).

    A long one that English text lacks is only a site's name, and is dropped.
    """
    words = (word for word, entry in greek.items() if entry.cost < RAREST_GREEKLISH and len(word) > 3)
    spelled = {latin for word in words for latin in spelling.ordinary_spellings(word)}
    common, abroad = {word for word, entry in english.items() if entry.cost < COMMON_WORD}, sources.frequencies("en")
    marked = {}
    for word, entry in english.items():
        is_rare = abroad.get(word, 0) < math.exp(-RAREST_WHOLE)
        is_joined = is_rare and any({word[:at], word[at:]} <= common for at in range(3, len(word) - 2))
        traits = layout.GREEKLISH * (word in spelled) | layout.LIKE_A_THING * is_joined
        if not traits or word in abroad or len(word) < 6 or (entry.in_hosts and is_joined):
            marked[word] = entry._replace(traits=entry.traits | traits)
    return marked

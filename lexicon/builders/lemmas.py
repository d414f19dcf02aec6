"""Give every Greek form a lemma: the listed one, or one found by analogy with the listed ones."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from greekurl.model.automaton import shared_length
from greekurl.text.letters import fold, is_greek

LONGEST_ENDING = 9
SHORTEST_STEM = 3
FEWEST_EXAMPLES = 8
# A name's oblique ending and its nominative. The listed lemmas have too few names to teach these.
NAME_ENDINGS = (("ου", "οσ"), ("ου", "ο"), ("ιου", "ι"), ("ο", "οσ"), ("ων", "α"), ("ων", "εσ"), ("ων", "οι"))
_EITHER_GENDER = ("ασ", "ησ", "α", "η")


def _ending_changes(listed: Mapping[str, str]) -> dict[str, list[str]]:
    """Folded ending -> the lemma endings that replace it, commonest first. An ending includes one letter of the stem."""
    changes: Counter[tuple[str, str]] = Counter()
    for form, lemma in listed.items():
        form, lemma = fold(form), fold(lemma)
        stem = shared_length(form, lemma)
        for kept in range(max(stem - 3, SHORTEST_STEM), stem + 1):
            if kept < len(form):
                changes[form[kept:], lemma[kept:]] += 1
    by_ending = defaultdict(list)
    for (ending, replacement), count in changes.most_common():
        if count >= FEWEST_EXAMPLES:
            by_ending[ending].append(replacement)
    return by_ending


def _by_analogy(word: str, changes: dict[str, list[str]], by_fold: dict[str, str]) -> str:
    key = fold(word)
    for size in range(min(LONGEST_ENDING, len(key) - SHORTEST_STEM), 0, -1):
        for replacement in changes.get(key[-size:], ()):
            if replacement == key[-size:]:
                return word
            if lemma := by_fold.get(key[:-size] + replacement):
                return lemma
    return word


def _name_lemma(word: str, names: dict[str, str], shares: Mapping[str, float]) -> str:
    key = fold(word)
    if key.endswith(_EITHER_GENDER):
        # Νίκη/Νίκης and Σημίτης/Σημίτη: either may be the nominative, so both take the commoner one,
        # with the benefit of the doubt for the form in -ς.
        short = word.removesuffix("ς")
        long = short + "ς"
        if fold(short) in names and fold(long) in names and short in shares and long in shares:
            return long if shares[long] > 0.8 * shares[short] else short
        return word
    for ending, nominative in NAME_ENDINGS:
        lemma = names.get(key.removesuffix(ending) + nominative) if key.endswith(ending) else None
        if lemma and shares[lemma] > 0.1 * shares[word]:
            return lemma
    return word


def _root(word: str, lemmas: Mapping[str, str]) -> str:
    chain = [word, lemmas[word]]
    while (following := lemmas[chain[-1]]) not in chain[1:]:
        if fold(following)[: SHORTEST_STEM - 1] != fold(chain[-1])[: SHORTEST_STEM - 1]:
            return chain[-1]
        chain.append(following)
    return max(chain[chain.index(following, 1) :], key=lambda form: (form.endswith("ς"), form))


def _own_diminutive(word: str, written: Mapping[str, str]) -> str | None:
    """The source files some diminutives under their nouns."""
    small = word.removesuffix("α")
    return small if small.endswith("άκι") and written.get(small) == small and written[word] == word else None


def find_lemmas(written: Mapping[str, str], shares: Mapping[str, float], pairs: Mapping[str, str]) -> dict[str, str]:
    """Lower-case form -> lower-case lemma, which is always a word of `written`."""
    listed = {}
    for form, lemma in sorted(pairs.items(), key=lambda pair: written.get(pair[0].lower()) == pair[0]):
        if is_greek(form.lower()) and lemma.lower() in written:
            listed[form.lower()] = lemma.lower()
    changes = _ending_changes(listed)
    rarest_first = sorted(written, key=lambda word: (shares[word], word))
    heads = set(listed.values())
    common = {fold(word): word for word in rarest_first if written[word] == word and (word in heads or word not in listed)}
    names = {fold(word): word for word in rarest_first if written[word].istitle()}
    lemmas = {}
    for word, form in written.items():
        if form.isupper():
            lemmas[word] = word
        elif word in listed and (form == word or form in pairs):
            # The source files some nouns under their feminine (γέρος under γριά).
            lemmas[word] = word if word in heads and word.endswith("ος") else listed[word]
        elif form.istitle():
            lemmas[word] = _name_lemma(word, names, shares)
        else:
            lemmas[word] = word if word in heads else _by_analogy(word, changes, common)
    # The source has chains (νέα, νέο, νέος) and pairs that point at each other. A family must have one lemma.
    return {word: _own_diminutive(word, written) or _root(word, lemmas) for word in lemmas}

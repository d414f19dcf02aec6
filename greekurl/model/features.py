"""The value of every feature. `rules/features.toml` has each one's meaning, default and weights.

A path costs the sum of its features' values times their weights. The search, the lattice, `inspect` and training all count here.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.layout import (
    ACRONYM,
    ACRONYM_GUESS,
    ADJECTIVE,
    ALL_ENGLISH,
    ARTICLE,
    BOUNDARY,
    BRAND,
    COMPOUND,
    CUT,
    DIMINUTIVE,
    FIRST_NAME,
    FUNCTION_WORD,
    GENITIVE,
    GLUED,
    GREEK_SCRIPT,
    GREEK_WORD,
    GREEKLISH,
    HOST_AFFIX,
    IDENTIFIER,
    JOINED_AFTER,
    JOINED_BEFORE,
    LATIN_GUESS,
    LATIN_WORD,
    LIKE_A_THING,
    NAME,
    NO_PAIR,
    NOMINATIVE,
    NOUN,
    NUMBER,
    PINNED,
    PLACE,
    PLURAL,
    PREFIX,
    SCHEMES,
    SHARED,
    STEM,
    SUBJECTS,
    SURNAME,
    VERB,
    VOCATIVE,
    EdgePointer,
    EvidencePointer,
    RecordPointer,
    SurroundingsPointer,
    class_of,
    is_greek_kind,
    is_latin_kind,
    least_lane,
    nats,
    sum_of_lanes,
)
from cython.cimports.libc.math import logf

from greekurl.text.letters import GREEK_LETTERS

NAMES: list[str] = []  # in the order of their columns


def _column(name: str) -> int:
    NAMES.append(name)
    return len(NAMES) - 1


F_FREQUENCY = cython.declare(cython.int, _column("frequency"))
F_GREEK_WORD = cython.declare(cython.int, _column("greek_word"))
F_RARE_WORD = cython.declare(cython.int, _column("rare_word"))
F_RARE_NAME = cython.declare(cython.int, _column("rare_name"))
F_RARITY = cython.declare(cython.int, _column("rarity"))
F_SHORT_WORD = cython.declare(cython.int, _column("short_word"))
F_SHORT_TOKEN = cython.declare(cython.int, _column("short_token"))
F_FUNCTION_WORD = cython.declare(cython.int, _column("function_word"))
F_LONE_LETTER = cython.declare(cython.int, _column("lone_letter"))
F_NAME = cython.declare(cython.int, _column("name"))
F_PLACE = cython.declare(cython.int, _column("place"))
F_FIRST_NAME = cython.declare(cython.int, _column("first_name"))
F_NAME_LIKE_THING = cython.declare(cython.int, _column("name_like_thing"))
F_ACRONYM = cython.declare(cython.int, _column("acronym"))
F_WHOLE_ACRONYM = cython.declare(cython.int, _column("whole_acronym"))
F_VERB = cython.declare(cython.int, _column("verb"))
F_WHOLE_VERB = cython.declare(cython.int, _column("whole_verb"))
F_NOUN = cython.declare(cython.int, _column("noun"))
F_ADJECTIVE = cython.declare(cython.int, _column("adjective"))
F_OBLIQUE = cython.declare(cython.int, _column("oblique"))
F_VOCATIVE = cython.declare(cython.int, _column("vocative"))
F_WHOLE_OBLIQUE = cython.declare(cython.int, _column("whole_oblique"))
F_GENITIVE = cython.declare(cython.int, _column("genitive"))
F_PLURAL = cython.declare(cython.int, _column("plural"))
F_SHARED = cython.declare(cython.int, _column("shared"))
F_CUT = cython.declare(cython.int, _column("cut"))
F_ENGLISH_FREQUENCY = cython.declare(cython.int, _column("english_frequency"))
F_ENGLISH = cython.declare(cython.int, _column("english"))
F_UNCOMMON_ENGLISH = cython.declare(cython.int, _column("uncommon_english"))
F_RARE_ENGLISH = cython.declare(cython.int, _column("rare_english"))
F_ENGLISH_FUNCTION_WORD = cython.declare(cython.int, _column("english_function_word"))
F_SHORT_ENGLISH_TOKEN = cython.declare(cython.int, _column("short_english_token"))
F_ENGLISH_LETTER = cython.declare(cython.int, _column("english_letter"))
F_INNER_ENGLISH_LETTER = cython.declare(cython.int, _column("inner_english_letter"))
F_ENGLISH_TWO_LETTERS = cython.declare(cython.int, _column("english_two_letters"))
F_ENGLISH_THREE_LETTERS = cython.declare(cython.int, _column("english_three_letters"))
F_ENGLISH_FOUR_LETTERS = cython.declare(cython.int, _column("english_four_letters"))
F_ENGLISH_VERB = cython.declare(cython.int, _column("english_verb"))
F_ENGLISH_PLURAL = cython.declare(cython.int, _column("english_plural"))
F_ENGLISH_PLURAL_INSIDE = cython.declare(cython.int, _column("english_plural_inside"))
F_WHOLE_ENGLISH = cython.declare(cython.int, _column("whole_english"))
F_BRAND = cython.declare(cython.int, _column("brand"))
F_AFFIX = cython.declare(cython.int, _column("affix"))
F_LATER_AFFIX = cython.declare(cython.int, _column("later_affix"))
F_SPLIT = cython.declare(cython.int, _column("split"))
F_JOIN = cython.declare(cython.int, _column("join"))
F_GUESS = cython.declare(cython.int, _column("guess"))
F_GUESS_LETTERS = cython.declare(cython.int, _column("guess_letters"))
F_LONG_GUESS = cython.declare(cython.int, _column("long_guess"))
F_SHORT_GUESS = cython.declare(cython.int, _column("short_guess"))
F_INNER_GUESS = cython.declare(cython.int, _column("inner_guess"))
F_STEM = cython.declare(cython.int, _column("stem"))
F_STEM_FREQUENCY = cython.declare(cython.int, _column("stem_frequency"))
F_COMPOUND = cython.declare(cython.int, _column("compound"))
F_PREFIXED = cython.declare(cython.int, _column("prefixed"))
F_PART_FREQUENCY = cython.declare(cython.int, _column("part_frequency"))
F_ACRONYM_GUESS = cython.declare(cython.int, _column("acronym_guess"))
F_ACRONYM_LETTERS = cython.declare(cython.int, _column("acronym_letters"))
F_UNKNOWN = cython.declare(cython.int, _column("unknown"))
F_UNKNOWN_LETTERS = cython.declare(cython.int, _column("unknown_letters"))
F_UNKNOWN_SIZE = cython.declare(cython.int, _column("unknown_size"))
F_UNKNOWN_DIGIT = cython.declare(cython.int, _column("unknown_digit"))
F_LONG_UNKNOWN = cython.declare(cython.int, _column("long_unknown"))
F_INITIALS = cython.declare(cython.int, _column("initials"))
F_FIRST_UNKNOWN = cython.declare(cython.int, _column("first_unknown"))
F_LATER_UNKNOWN = cython.declare(cython.int, _column("later_unknown"))
F_NUMBER = cython.declare(cython.int, _column("number"))
F_LONE_DIGIT = cython.declare(cython.int, _column("lone_digit"))
F_QUANTITY = cython.declare(cython.int, _column("quantity"))
F_SPELLING = cython.declare(cython.int, _column("spelling"))
F_SUBJECT = cython.declare(cython.int, _column("subject"))
F_LATIN_SUBJECT = cython.declare(cython.int, _column("latin_subject"))
F_GUESS_SUBJECT = cython.declare(cython.int, _column("guess_subject"))
F_SPLIT_IN_COMPANY = cython.declare(cython.int, _column("split_in_company"))
F_SPLIT_LIKE_OTHERS = cython.declare(cython.int, _column("split_like_others"))
F_IN_GREEK = cython.declare(cython.int, _column("in_greek"))
F_ENGLISH_IN_GREEK = cython.declare(cython.int, _column("english_in_greek"))
F_UNSEEN_IN_GREEK = cython.declare(cython.int, _column("unseen_in_greek"))
F_JOINED_IN_GREEK = cython.declare(cython.int, _column("joined_in_greek"))
F_UNKNOWN_IN_GREEK = cython.declare(cython.int, _column("unknown_in_greek"))
F_UNKNOWN_SIZE_IN_GREEK = cython.declare(cython.int, _column("unknown_size_in_greek"))
F_LATIN_AMONG_LATIN = cython.declare(cython.int, _column("latin_among_latin"))
F_PAIRS = cython.declare(cython.int, _column("pairs"))
F_ENGLISH_PAIRS = cython.declare(cython.int, _column("english_pairs"))
F_BACKOFF = cython.declare(cython.int, _column("backoff"))
F_ENDINGS = cython.declare(cython.int, _column("endings"))
F_EDGES = cython.declare(cython.int, _column("edges"))
F_LAST_FUNCTION_WORD = cython.declare(cython.int, _column("last_function_word"))
F_TO_ENGLISH = cython.declare(cython.int, _column("to_english"))
F_TO_GREEK = cython.declare(cython.int, _column("to_greek"))
F_OPEN_ENGLISH = cython.declare(cython.int, _column("open_english"))
F_FOREIGN = cython.declare(cython.int, _column("foreign"))
F_DIMINUTIVE = cython.declare(cython.int, _column("diminutive"))
F_NAME_AFTER_NAME = cython.declare(cython.int, _column("name_after_name"))
F_AFTER_FIRST_NAME = cython.declare(cython.int, _column("after_first_name"))
F_GUESS_AFTER_FIRST_NAME = cython.declare(cython.int, _column("guess_after_first_name"))
F_NAME_AFTER_ARTICLE = cython.declare(cython.int, _column("name_after_article"))
F_PLACE_AFTER_TO = cython.declare(cython.int, _column("place_after_to"))
F_PLACE_AFTER_NOUN = cython.declare(cython.int, _column("place_after_noun"))
F_ARTICLE_DISAGREES = cython.declare(cython.int, _column("article_disagrees"))
F_ADJECTIVE_AGREES = cython.declare(cython.int, _column("adjective_agrees"))
F_ADJECTIVE_DISAGREES = cython.declare(cython.int, _column("adjective_disagrees"))
F_LATER_ADJECTIVE_AGREES = cython.declare(cython.int, _column("later_adjective_agrees"))
F_LATER_ADJECTIVE_DISAGREES = cython.declare(cython.int, _column("later_adjective_disagrees"))
F_GENITIVE_AFTER_NOUN = cython.declare(cython.int, _column("genitive_after_noun"))
F_IN_HOSTS = cython.declare(cython.int, _column("in_hosts"))
F_SEEN_IN_HOSTS = cython.declare(cython.int, _column("seen_in_hosts"))
F_LATIN_IN_HOSTS = cython.declare(cython.int, _column("latin_in_hosts"))
F_LATIN_SEEN_IN_HOSTS = cython.declare(cython.int, _column("latin_seen_in_hosts"))
F_SURNAME = cython.declare(cython.int, _column("surname"))
F_SHORT_NAME = cython.declare(cython.int, _column("short_name"))
F_SHORT_ACRONYM = cython.declare(cython.int, _column("short_acronym"))
F_WHOLE_GREEK = cython.declare(cython.int, _column("whole_greek"))
F_UNSEEN_INSIDE = cython.declare(cython.int, _column("unseen_inside"))
F_UNSEEN_LATIN_INSIDE = cython.declare(cython.int, _column("unseen_latin_inside"))
F_NAME_GUESS = cython.declare(cython.int, _column("name_guess"))
F_NAME_LETTERS = cython.declare(cython.int, _column("name_letters"))
F_NAME_SIZE = cython.declare(cython.int, _column("name_size"))
F_NAME_WITH_STEM = cython.declare(cython.int, _column("name_with_stem"))
F_INNER_NAME_GUESS = cython.declare(cython.int, _column("inner_name_guess"))
F_GUESS_SIZE = cython.declare(cython.int, _column("guess_size"))
F_ACRONYM_SIZE = cython.declare(cython.int, _column("acronym_size"))
F_INNER_ACRONYM_GUESS = cython.declare(cython.int, _column("inner_acronym_guess"))
F_GUESS_SPELLING = cython.declare(cython.int, _column("guess_spelling"))
F_ACRONYM_SPELLING = cython.declare(cython.int, _column("acronym_spelling"))
F_NAME_SPELLING = cython.declare(cython.int, _column("name_spelling"))
F_UNKNOWN_AMONG_GREEK = cython.declare(cython.int, _column("unknown_among_greek"))
F_ENGLISH_AMONG_GREEK = cython.declare(cython.int, _column("english_among_greek"))
F_CLASS_AFTER = cython.declare(cython.int, _column("class_after"))
F_CLASS_BEFORE = cython.declare(cython.int, _column("class_before"))
F_GREEKLISH = cython.declare(cython.int, _column("greeklish"))
F_SEEN_GREEKLISH = cython.declare(cython.int, _column("seen_greeklish"))
F_LINKING_VOWEL = cython.declare(cython.int, _column("linking_vowel"))
F_PREFIX_APART = cython.declare(cython.int, _column("prefix_apart"))
F_LOOSE_GENITIVE = cython.declare(cython.int, _column("loose_genitive"))
F_INITIAL_BEFORE_NAME = cython.declare(cython.int, _column("initial_before_name"))
F_GLUED_FUNCTION_WORD = cython.declare(cython.int, _column("glued_function_word"))
F_SCRAP_AFTER_GREEK = cython.declare(cython.int, _column("scrap_after_greek"))
F_UNKNOWN_AFTER_GREEK = cython.declare(cython.int, _column("unknown_after_greek"))
F_LATIN_AFTER_FUNCTION_WORD = cython.declare(cython.int, _column("latin_after_function_word"))
F_GREEK_SCRIPT = cython.declare(cython.int, _column("greek_script"))
F_LATIN_TOKEN = cython.declare(cython.int, _column("latin_token"))
F_ENGLISH_TOKEN = cython.declare(cython.int, _column("english_token"))
F_LATIN_LEAD = cython.declare(cython.int, _column("latin_lead"))
F_RIVAL_SIZE = cython.declare(cython.int, _column("rival_size"))
F_GREEK_TOKEN = cython.declare(cython.int, _column("greek_token"))
F_GREEK_LEAD = cython.declare(cython.int, _column("greek_lead"))
F_LETTERS_LEAD = cython.declare(cython.int, _column("letters_lead"))
F_GREEK_SIZE = cython.declare(cython.int, _column("greek_size"))
F_GUESSED_SIZE = cython.declare(cython.int, _column("guessed_size"))
F_GUESSED_TOKEN = cython.declare(cython.int, _column("guessed_token"))
F_TOKEN_WORDS = cython.declare(cython.int, _column("token_words"))
F_TOKEN_RARITY = cython.declare(cython.int, _column("token_rarity"))
F_DOUBT_COMMON = cython.declare(cython.int, _column("doubt_common"))
F_DOUBT_RARE = cython.declare(cython.int, _column("doubt_rare"))
F_DOUBT_ENGLISH = cython.declare(cython.int, _column("doubt_english"))
F_DOUBT_GUESS = cython.declare(cython.int, _column("doubt_guess"))
F_DOUBT_UNKNOWN = cython.declare(cython.int, _column("doubt_unknown"))
COLUMNS = cython.declare(cython.int, len(NAMES))

COMMON = cython.declare(cython.float, 11.0)  # the frequency costs at which a word stops being common, and starts being rare
RARE = cython.declare(cython.float, 15.0)
SIGMA = cython.declare(cython.int, GREEK_LETTERS.index("σ"))  # of σε, στο and their like
OMICRON = cython.declare(cython.int, GREEK_LETTERS.index("ο"))
USUAL_GUESS = cython.declare(cython.int, 10)  # letters


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _add(tally: TallyPointer, column: cython.int, value: cython.float) -> cython.void:
    tally.cost += tally.weights[column] * value
    if tally.values:
        tally.values[column] += tally.scale * value


def tally_for(weights: cython.p_const_float, values: cython.p_double, scale: cython.double, setting: cython.int) -> Tally:
    """`weights` and `values` have every setting's columns. `values` may be NULL."""
    tally = cython.declare(Tally)
    tally.weights, tally.scale, tally.cost = weights + setting * COLUMNS, scale, 0
    tally.setting = setting
    tally.values = values + setting * COLUMNS if values else values
    return tally


def estimates(weights: cython.p_const_float, setting: cython.int) -> Estimates:
    known = cython.declare(Estimates)
    weights += setting * COLUMNS
    known.spelling, known.join, known.split = weights[F_SPELLING], weights[F_JOIN], weights[F_SPLIT]
    known.frequency[0], known.frequency[1] = weights[F_FREQUENCY], weights[F_ENGLISH_FREQUENCY]
    known.word[0] = weights[F_GREEK_WORD]
    known.in_hosts, known.seen_in_hosts = weights[F_IN_HOSTS], weights[F_SEEN_IN_HOSTS]
    known.rarity, known.rare = weights[F_RARITY], RARE
    known.word[1] = weights[F_ENGLISH] + min(0, weights[F_LATIN_SEEN_IN_HOSTS])
    known.change[0], known.change[1] = max(0, weights[F_TO_GREEK]), max(0, weights[F_TO_ENGLISH])
    known.opening[0], known.opening[1], known.opening[2] = weights[F_GUESS], weights[F_UNKNOWN], weights[F_ACRONYM_GUESS]
    known.letters[0], known.letters[1] = weights[F_GUESS_LETTERS], weights[F_UNKNOWN_LETTERS]
    known.size[0], known.size[1] = weights[F_GUESS_SIZE], weights[F_UNKNOWN_SIZE]
    known.letters[2] = weights[F_ACRONYM_LETTERS]
    known.stem, known.stem_frequency, known.shared = weights[F_STEM], weights[F_STEM_FREQUENCY], weights[F_SHARED]
    known.compound, known.part_frequency = weights[F_COMPOUND], weights[F_PART_FREQUENCY]
    known.open_latin, known.unknown = weights[F_OPEN_ENGLISH], weights[F_UNKNOWN_IN_GREEK]
    known.unknown_size, known.cut = weights[F_UNKNOWN_SIZE_IN_GREEK], weights[F_CUT]
    return known


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _greek_word(tally: TallyPointer, edge: EdgePointer, inner: cython.bint) -> cython.void:
    traits, slots, size = edge.word.traits, edge.word.slots, edge.end - edge.start
    _add(tally, F_FREQUENCY, edge.frequency)
    _add(tally, F_GREEK_WORD, 1)
    _add(tally, F_WHOLE_GREEK, not inner)
    if edge.word.in_hosts:
        _add(tally, F_SEEN_IN_HOSTS, 1)
        _add(tally, F_IN_HOSTS, nats(edge.word.in_hosts) - edge.frequency)
    else:
        _add(tally, F_UNSEEN_INSIDE, inner)
    if edge.frequency > RARE:
        _add(tally, F_RARE_NAME if traits & (NAME | ACRONYM) else F_RARE_WORD, 1)
        _add(tally, F_RARITY, edge.frequency - RARE)
    if size <= 3 and not traits & FUNCTION_WORD:
        _add(tally, F_SHORT_WORD if inner else F_SHORT_TOKEN, 4 - size)
    if traits & FUNCTION_WORD:
        _add(tally, F_FUNCTION_WORD, 1)
        _add(tally, F_LONE_LETTER, inner and size == 1)
    elif traits & NAME:
        _add(tally, F_PLACE if traits & PLACE else F_FIRST_NAME if traits & FIRST_NAME else F_NAME, 1)
        _add(tally, F_SURNAME, traits & SURNAME != 0)
        _add(tally, F_SHORT_NAME, max(0, 6 - size) * inner)
        _add(tally, F_NAME_LIKE_THING, traits & LIKE_A_THING != 0)
    elif traits & ACRONYM:
        _add(tally, F_ACRONYM, 1)
        _add(tally, F_WHOLE_ACRONYM, not inner)
        _add(tally, F_SHORT_ACRONYM, max(0, 4 - size) * inner)
    elif traits & (VERB | ADJECTIVE | NOUN):
        _add(tally, F_VERB if traits & VERB else F_NOUN if traits & NOUN else F_ADJECTIVE, 1)
        _add(tally, F_WHOLE_VERB, not inner and traits & VERB != 0)
    if slots and not traits & FUNCTION_WORD:
        _add(tally, F_OBLIQUE, not slots & NOMINATIVE)
        _add(tally, F_WHOLE_OBLIQUE, not inner and not slots & NOMINATIVE)
        _add(tally, F_VOCATIVE, not slots & ~VOCATIVE)
        _add(tally, F_GENITIVE, not slots & ~GENITIVE)
        _add(tally, F_PLURAL, not slots & ~PLURAL)
    if edge.marks & (SHARED | CUT):
        _add(tally, F_SHARED if edge.marks & SHARED else F_CUT, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _latin_word(tally: TallyPointer, edge: EdgePointer, inner: cython.bint) -> cython.void:
    traits, size = edge.word.traits, edge.end - edge.start
    _add(tally, F_ENGLISH_FREQUENCY, edge.frequency)
    _add(tally, F_ENGLISH, 1)
    _add(tally, F_UNCOMMON_ENGLISH, max(0, edge.frequency - COMMON))
    _add(tally, F_RARE_ENGLISH, edge.frequency > RARE)
    if edge.word.in_hosts:
        _add(tally, F_LATIN_SEEN_IN_HOSTS, 1)
        _add(tally, F_LATIN_IN_HOSTS, nats(edge.word.in_hosts) - edge.frequency)
    else:
        _add(tally, F_UNSEEN_LATIN_INSIDE, inner)
    if traits & FUNCTION_WORD:
        _add(tally, F_ENGLISH_FUNCTION_WORD, 1)
    elif size <= 4 and not traits & HOST_AFFIX:
        if not inner:
            _add(tally, F_SHORT_ENGLISH_TOKEN, 5 - size)
        elif size <= 2:
            _add(tally, F_ENGLISH_LETTER if size == 1 else F_ENGLISH_TWO_LETTERS, 1)
        else:
            _add(tally, F_ENGLISH_THREE_LETTERS if size == 3 else F_ENGLISH_FOUR_LETTERS, 1)
    _add(tally, F_INNER_ENGLISH_LETTER, size == 1 and edge.marks & JOINED_BEFORE != 0 and edge.marks & JOINED_AFTER != 0)
    _add(tally, F_SEEN_GREEKLISH if edge.word.in_hosts else F_GREEKLISH, traits & GREEKLISH != 0)
    _add(tally, F_ENGLISH_VERB, traits & VERB != 0)
    _add(tally, F_SHARED, edge.marks & SHARED != 0)
    _add(tally, F_BRAND, traits & BRAND != 0)
    if edge.word.slots & PLURAL:
        _add(tally, F_ENGLISH_PLURAL_INSIDE if edge.marks & JOINED_AFTER else F_ENGLISH_PLURAL, 1)
    if not inner:
        _add(tally, F_WHOLE_ENGLISH, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _guess(tally: TallyPointer, edge: EdgePointer, inner: cython.bint) -> cython.void:
    size = edge.end - edge.start
    if edge.kind == LATIN_GUESS:
        _add(tally, F_UNKNOWN, 1)
        _add(tally, F_UNKNOWN_LETTERS, edge.letters_cost)
        _add(tally, F_UNKNOWN_SIZE, size)
        _add(tally, F_UNKNOWN_DIGIT, edge.frequency)
        _add(tally, F_LONG_UNKNOWN, max(0, size - 7))
        _add(tally, F_INITIALS, size <= 4 and not edge.marks & JOINED_BEFORE)
        if inner:
            _add(tally, F_LATER_UNKNOWN if edge.marks & JOINED_BEFORE else F_FIRST_UNKNOWN, 1)
        return
    if edge.word.traits & NAME:
        _add(tally, F_NAME_GUESS, 1)
        _add(tally, F_NAME_LETTERS, edge.letters_cost)
        _add(tally, F_NAME_SIZE, edge.length)
        _add(tally, F_NAME_WITH_STEM, edge.marks & STEM != 0)
        _add(tally, F_INNER_NAME_GUESS, inner)
        return
    _add(tally, F_INNER_GUESS, inner)
    if edge.kind == ACRONYM_GUESS:
        _add(tally, F_ACRONYM_GUESS, 1)
        _add(tally, F_ACRONYM_SIZE, edge.length)
        _add(tally, F_INNER_ACRONYM_GUESS, inner)
        _add(tally, F_ACRONYM_LETTERS, edge.letters_cost)
        return
    _add(tally, F_GUESS_LETTERS, edge.letters_cost)
    _add(tally, F_GUESS_SIZE, edge.length)
    _add(tally, F_LONG_GUESS, max(0, edge.length - USUAL_GUESS))
    _add(tally, F_SHORT_GUESS, max(0, 6 - edge.length))
    if edge.marks & COMPOUND:
        _add(tally, F_COMPOUND, 1)
        _add(tally, F_PREFIXED, edge.marks & STEM != 0)
        _add(tally, F_PART_FREQUENCY, edge.frequency)
    elif edge.marks & STEM:
        _add(tally, F_STEM, 1)
        _add(tally, F_STEM_FREQUENCY, edge.frequency)
    else:
        _add(tally, F_GUESS, 1)


def tally_edge(tally: TallyPointer, edge: EdgePointer) -> None:
    """The features that need nothing outside the token. The search keeps their sum in the edge."""
    inner: cython.bint = edge.marks & (JOINED_BEFORE | JOINED_AFTER) != 0
    if edge.marks & PINNED or edge.kind >= IDENTIFIER:
        return
    if edge.kind >= NUMBER:
        _add(tally, F_NUMBER if edge.kind == NUMBER else F_QUANTITY, 1)
        _add(tally, F_LONE_DIGIT, edge.kind == NUMBER and edge.end - edge.start == 1 and edge.marks & JOINED_AFTER != 0)
        _add(tally, F_LONE_DIGIT, edge.kind != NUMBER and edge.end - edge.start <= 3 and edge.marks & JOINED_BEFORE != 0)  # an8os
        return
    if inner:
        _add(tally, F_JOIN if edge.marks & JOINED_BEFORE else F_SPLIT, 1)
    if edge.word.traits & HOST_AFFIX:
        _add(tally, F_LATER_AFFIX if edge.marks & JOINED_BEFORE else F_AFFIX, 1)
    if edge.kind == GREEK_WORD:
        _greek_word(tally, edge, inner)
    elif edge.kind == LATIN_WORD:
        _latin_word(tally, edge, inner)
    else:
        _guess(tally, edge, inner)


def tally_in_url(tally: TallyPointer, arrays: Arrays, edge: EdgePointer, around: SurroundingsPointer) -> None:
    """The features that depend on what the URL's other tokens say: its scheme, subject and language."""
    lanes = cython.declare(cython.float[16])
    if edge.kind >= NUMBER:
        return
    if edge.marks & JOINED_AFTER and not edge.marks & JOINED_BEFORE:
        _add(tally, F_SPLIT_IN_COMPANY, around.company)
        _add(tally, F_SPLIT_LIKE_OTHERS, around.run_together)
    if edge.word.subjects:
        ratios = arrays.ratios_in(edge.word.subjects)
        for lane in range(SUBJECTS):
            lanes[lane] = around.subjects[lane] * ratios[lane]
        column: cython.int = (
            F_SUBJECT if edge.kind == GREEK_WORD else F_LATIN_SUBJECT if edge.kind == LATIN_WORD else F_GUESS_SUBJECT
        )
        _add(tally, column, -logf(sum_of_lanes(lanes) + 1e-9))
    if is_greek_kind(edge.kind):
        for lane in range(SCHEMES):
            lanes[lane] = around.schemes[lane] + nats(edge.spelling.ticks[lane])
        spelling: cython.float = least_lane(lanes)
        _add(tally, F_SPELLING, spelling)
        if edge.word.traits & (NAME | ACRONYM) or edge.kind != GREEK_WORD:
            is_acronym: cython.bint = edge.word.traits & ACRONYM != 0
            _add(
                tally,
                F_ACRONYM_SPELLING if is_acronym else F_NAME_SPELLING if edge.kind == GREEK_WORD else F_GUESS_SPELLING,
                spelling,
            )
        return
    _add(tally, F_LATIN_AMONG_LATIN, around.latin_share)
    if edge.word.traits & LIKE_A_THING:
        _add(tally, F_JOINED_IN_GREEK, around.native)
    if edge.kind == LATIN_GUESS:
        _add(tally, F_UNKNOWN_IN_GREEK, around.native)
        _add(tally, F_UNKNOWN_AMONG_GREEK, around.greek_company)
        _add(tally, F_UNKNOWN_SIZE_IN_GREEK, around.native * (edge.end - edge.start))
    elif edge.word.in_greek:
        _add(tally, F_IN_GREEK, around.native * (nats(edge.word.in_greek) - edge.frequency))
        _add(tally, F_ENGLISH_IN_GREEK, around.native)
    else:
        _add(tally, F_UNSEEN_IN_GREEK, around.native)
        _add(tally, F_ENGLISH_AMONG_GREEK, around.greek_company)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _grammar(tally: TallyPointer, before: RecordPointer, word: RecordPointer) -> cython.void:
    if word.traits & NAME and before.traits & (NAME | ARTICLE):
        after_name: cython.int = F_AFTER_FIRST_NAME if before.traits & FIRST_NAME else F_NAME_AFTER_NAME
        _add(tally, after_name if before.traits & NAME else F_NAME_AFTER_ARTICLE, 1)
    if not before.slots or not word.slots:
        return
    agrees: cython.bint = before.slots & word.slots != 0
    if before.traits & ARTICLE:
        _add(tally, F_ARTICLE_DISAGREES, not agrees)
    elif word.traits & ARTICLE:
        return
    elif before.traits & ADJECTIVE:
        _add(tally, F_ADJECTIVE_AGREES if agrees else F_ADJECTIVE_DISAGREES, 1)
    elif word.traits & ADJECTIVE:
        _add(tally, F_LATER_ADJECTIVE_AGREES if agrees else F_LATER_ADJECTIVE_DISAGREES, 1)
    elif not word.slots & ~GENITIVE:
        _add(tally, F_GENITIVE_AFTER_NOUN, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _joint(tally: TallyPointer, before: EdgePointer, edge: EdgePointer) -> cython.void:
    """Signs that two words which touch are really one."""
    if not is_greek_kind(before.kind):
        return
    _add(tally, F_SCRAP_AFTER_GREEK, edge.end - edge.start <= 3 and not edge.marks & JOINED_AFTER)
    if not is_greek_kind(edge.kind):
        return
    if before.word.traits & PREFIX:
        _add(tally, F_PREFIX_APART, 1)
    elif before.word.traits & FUNCTION_WORD:
        _add(tally, F_GLUED_FUNCTION_WORD, edge.kind != GREEK_WORD or edge.word.traits & NAME != 0)
    elif before.length:
        _add(tally, F_LINKING_VOWEL, before.letters[before.length - 1] == OMICRON)


def tally_arc(tally: TallyPointer, arrays: Arrays, before: EdgePointer, edge: EdgePointer, around: SurroundingsPointer) -> None:
    """The features of one word after another."""
    at_edge: cython.bint = before.kind == BOUNDARY or edge.kind == BOUNDARY
    _add(tally, F_EDGES if at_edge else F_ENDINGS, arrays.disagreement(before.word.ending, edge.word.ending))
    if tally.setting == GLUED:
        first, second = class_of(before.kind, before.word.traits), class_of(edge.kind, edge.word.traits)
        _add(tally, F_CLASS_AFTER, arrays.neighbour_cost(cython.address(before.word), first, second, False))
        _add(tally, F_CLASS_BEFORE, arrays.neighbour_cost(cython.address(edge.word), second, first, True))
    if edge.kind >= NUMBER:
        _add(tally, F_LAST_FUNCTION_WORD, edge.kind == BOUNDARY and before.word.traits & FUNCTION_WORD != 0)
        return
    if edge.marks & JOINED_BEFORE:
        _joint(tally, before, edge)
    if before.word.backoff:
        gain: cython.float = arrays.pair_gain(before.word.pair, edge.word.pair) if edge.word.pair != NO_PAIR else 0
        _add(tally, F_ENGLISH_PAIRS if before.kind == LATIN_WORD else F_PAIRS, -gain)
        _add(tally, F_BACKOFF, nats(before.word.backoff))
    if is_latin_kind(edge.kind):
        if is_greek_kind(before.kind):
            _add(tally, F_TO_ENGLISH, 1)
            _add(tally, F_UNKNOWN_AFTER_GREEK, edge.kind == LATIN_GUESS)
            _add(tally, F_LATIN_AFTER_FUNCTION_WORD, before.word.traits & FUNCTION_WORD != 0)
        elif not is_latin_kind(before.kind):
            _add(tally, F_OPEN_ENGLISH, around.native)
        return
    if is_latin_kind(before.kind):
        _add(tally, F_TO_GREEK, 1)
    if edge.word.slots and not edge.word.slots & ~GENITIVE:
        _add(tally, F_LOOSE_GENITIVE, not is_greek_kind(before.kind))
    if edge.word.traits & NAME:
        _add(tally, F_INITIAL_BEFORE_NAME, before.end - before.start == 1 and not before.marks & JOINED_BEFORE)
    if not (edge.start and is_greek_kind(before.kind)):
        _add(tally, F_FOREIGN, around.foreign)
    if edge.marks & DIMINUTIVE and not before.word.traits & NAME:
        _add(tally, F_DIMINUTIVE, 1)
    if before.kind == GREEK_WORD and edge.kind == GREEK_WORD:
        _grammar(tally, cython.address(before.word), cython.address(edge.word))
        if edge.word.traits & PLACE:
            _add(tally, F_PLACE_AFTER_TO, before.word.traits & FUNCTION_WORD != 0 and before.letters[0] == SIGMA)
            _add(tally, F_PLACE_AFTER_NOUN, before.word.traits & NOUN != 0)
    elif before.word.traits & FIRST_NAME:
        _add(tally, F_GUESS_AFTER_FIRST_NAME, 1)


def tally_language(tally: TallyPointer, evidence: EvidencePointer) -> None:
    """The features of a token's best reading. Their cost is its log odds against the URL being Greek."""
    if evidence.flags & GREEK_SCRIPT:
        _add(tally, F_GREEK_SCRIPT, 1)
    elif not evidence.greek_size and not evidence.guessed_size:
        _add(tally, F_LATIN_TOKEN, evidence.words > 0)
        _add(tally, F_LATIN_LEAD, -evidence.greek_lead * (evidence.words > 0))
        _add(tally, F_RIVAL_SIZE, evidence.rival_size)
        _add(tally, F_ENGLISH_TOKEN, evidence.flags & ALL_ENGLISH != 0)
    else:
        _add(tally, F_GREEK_TOKEN, 1)
        _add(tally, F_GREEK_LEAD, evidence.greek_lead)
        _add(tally, F_LETTERS_LEAD, evidence.letters_lead)
        _add(tally, F_GREEK_SIZE, evidence.greek_size)
        _add(tally, F_GUESSED_SIZE, evidence.guessed_size)
        _add(tally, F_GUESSED_TOKEN, evidence.guessed_size > 0)
        _add(tally, F_TOKEN_WORDS, evidence.words - 1)
        _add(tally, F_TOKEN_RARITY, max(0, evidence.rarest - COMMON))


def tally_doubt(tally: TallyPointer, edge: EdgePointer) -> None:
    """The one feature whose cost is -ln of how often the lattice has the right word at all, when it favours such an edge."""
    if edge.marks & PINNED:
        return
    if edge.kind == GREEK_WORD:
        _add(tally, F_DOUBT_RARE if edge.frequency > RARE else F_DOUBT_COMMON, 1)
    elif edge.kind == LATIN_WORD:
        _add(tally, F_DOUBT_ENGLISH, 1)
    elif edge.kind < NUMBER:
        _add(tally, F_DOUBT_UNKNOWN if edge.kind == LATIN_GUESS else F_DOUBT_GUESS, 1)


# The same sums with no values kept, which lets the compiler hold a tally in registers.


def edge_cost(weights: cython.p_const_float, setting: cython.int, edge: EdgePointer) -> cython.float:
    tally: Tally = tally_for(weights, cython.NULL, 0, setting)
    tally_edge(cython.address(tally), edge)
    return tally.cost


def url_cost(
    weights: cython.p_const_float, setting: cython.int, arrays: Arrays, edge: EdgePointer, around: SurroundingsPointer
) -> cython.float:
    tally: Tally = tally_for(weights, cython.NULL, 0, setting)
    tally_in_url(cython.address(tally), arrays, edge, around)
    return tally.cost


def arc_cost(
    weights: cython.p_const_float,
    setting: cython.int,
    arrays: Arrays,
    before: EdgePointer,
    edge: EdgePointer,
    around: SurroundingsPointer,
) -> cython.float:
    tally: Tally = tally_for(weights, cython.NULL, 0, setting)
    tally_arc(cython.address(tally), arrays, before, edge, around)
    return tally.cost

"""Every number in the rating. The paper names these effects but gives no values; `docs/phrases.md` explains the choices."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """The defaults are PhraseRate as published."""

    body: float = 1.0
    title: float = 6.0
    description: float = 3.0
    alt: float = 0.7
    keywords: float = 2.0  # a word of a long list of meta keywords
    sparse_keywords: float = 30.0  # shared among the list's words, so that those of a short list weigh more
    capital: float = 1.3
    introduction: float = 2.0  # the first word weighs this much more, and the boost decays exponentially
    introduction_words: float = 100.0  # after this many, it is down to 1/e
    length_power: float = 0.5
    occurrence_power: float = 2.0

    # Beyond the paper.
    extended: bool = False  # lemmas, verbs, negations and filler
    introduction_share: float = 0.0  # of the page's words, added to `introduction_words`
    furniture: float = 1.0  # navigation, footers and lists of links
    fragment: float = 1.0  # a short block of plain text, such as a date line
    unsupported: float = 1.0  # a word that the running text never uses, such as a masthead's
    one_off: float = 1.0  # a phrase that occurs once and is no name
    echo: float = 1.0  # an occurrence in a run of words that the page has already had
    headline: float = 1.0  # a phrase that the running text never uses
    glued: float = 1.0  # a phrase with a gluon inside
    longest_phrase: int = 5  # but for names
    least_share: float = 0.0  # of the best score, for a phrase to be listed
    single_word: float = 0.0
    name: float = 1.0
    rarity: float = 0.0  # a power on how rare a word is in general
    title_word: float = 1.0  # a word of the main heading
    url_word: float = 1.0
    tag_word: float = 1.0  # a word of a link to a tag's page
    site_word: float = 1.0  # a word of the site's own name
    telling: float = 0.0  # a power on how much a Greek word says about a subject
    place: float = 1.0  # a Greek place
    listed: float = 1.0  # how far a telling word is excused for standing only in lists and headings
    fewest: int = 4  # phrases that are listed however weak they are


PUBLISHED = Weights()
EXTENDED = Weights(
    extended=True,
    occurrence_power=1.0,
    introduction_words=20.0,
    introduction_share=0.15,
    furniture=0.05,
    fragment=0.3,
    unsupported=0.1,
    single_word=0.5,
    one_off=0.3,
    glued=0.5,
    longest_phrase=3,
    least_share=0.12,
    name=2.0,
    echo=0.01,
    headline=0.3,
    url_word=2.0,
    rarity=1.0,
    title_word=1.5,
    tag_word=4.0,
    site_word=0.3,
    telling=1.0,
    place=2.0,
    listed=3.0,
    fewest=7,
)

"""Count candidate phrases in the paper's four corpora.

A candidate is a run of exactly two or three words between stop words or punctuation. A line is a
block of an HTML page (a paragraph, heading, list item or cell), or a line of a text file.
"""

import sys
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path

from greekurl.errors import InputError
from greekurl.files.text import files_in, iter_lines
from greekurl.model.lemmas import Lemmatiser
from greekurl.pages.document import read_page
from greekurl.pages.sources import PAGE_SUFFIXES, read_saved
from greekurl.text.letters import clean_text, fold
from greekurl.text.words import TOKEN
from greekurl.topics.crawl_store import CRAWL_FILE, CrawlStore

MOST_CACHED = 500_000
STOP = ""


class Phraser:
    """Finds a line's candidates. A key is the lemmas joined by spaces, so that inflections count together."""

    def __init__(self, lemmatiser: Lemmatiser, stop_words: Iterable[str] = ()) -> None:
        model, self._analyse = lemmatiser.model, lemmatiser.analyse
        self._stop_lemmas = {self._analyse(word).lemma for word in stop_words}
        self._filler = set(map(fold, model.lists["filler"]))
        self._lemmas: dict[str, str] = {}

    def _lemma(self, token: str) -> str:
        """Greek verbs part phrases as stop words do: with no pronouns to bound them, they would join most runs."""
        analysis = self._analyse(token)
        is_stop = analysis.is_function_word or (analysis.is_verb and not token.isascii()) or analysis.lemma in self._stop_lemmas
        is_stop = is_stop or len(token) < 2 or not token[0].isalpha() or fold(token) in self._filler
        if len(self._lemmas) >= MOST_CACHED:
            self._lemmas.clear()
        # A feminine adjective is often a noun too (εθνική, τεχνική), and its forms fall under either lemma.
        plain = analysis.lemma[:-1] + "οσ" if analysis.lemma.endswith("ικη") and len(analysis.lemma) > 5 else analysis.lemma
        lemma = self._lemmas[token] = STOP if is_stop else sys.intern(plain)
        return lemma

    def _read(self, line: str) -> tuple[list[str], list[str]]:
        tokens, known = TOKEN.findall(line), self._lemmas
        return tokens, [known[token] if token in known else self._lemma(token) for token in tokens]

    def key(self, phrase: str) -> str:
        return " ".join(filter(None, self._read(clean_text(phrase))[1]))

    def parse(self, line: str) -> tuple[str, list[tuple[str, str]]]:
        """The line's lemmas, with a space on either side of each, and its candidates as (key, spelling)."""
        tokens, lemmas = self._read(line)
        found, start = [], 0
        for at, lemma in enumerate([*lemmas, STOP]):
            if not lemma:
                if 2 <= at - start <= 3:
                    found.append((" ".join(lemmas[start:at]), " ".join(tokens[start:at])))
                start = at + 1
        return f" {' '.join(filter(None, lemmas))} ", found


def _has_any(lemmas: str, keys: Sequence[str]) -> bool:
    return any(f" {key} " in lemmas for key in keys)


class Corpora:
    """Corpus 1 is all relevant text; 2, its lines with a title phrase; 3, those that also have a known keyphrase."""

    def __init__(self, phraser: Phraser, titles: Sequence[str], relevant: Iterable[str]) -> None:
        self._phraser = phraser
        self.relevant: Counter[str] = Counter()
        self.with_title: Counter[str] = Counter()
        self.irrelevant: Counter[str] = Counter()
        self.irrelevant_lines = 0
        self.spellings: Counter[tuple[str, str]] = Counter()
        self._title_lines: list[tuple[str, list[str]]] = []
        for line in relevant:
            lemmas, found = phraser.parse(line)
            keys = [key for key, _ in found]
            self.relevant.update(keys)
            self.spellings.update(found)
            if _has_any(lemmas, titles):
                self.with_title.update(keys)
                self._title_lines.append((lemmas, keys))

    def add_irrelevant(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.irrelevant_lines += bool(line.strip())
            self.irrelevant.update([key for key, _ in self._phraser.parse(line)[1] if key in self.relevant])

    def with_known(self, known: Sequence[str]) -> Counter[str]:
        return Counter(key for lemmas, keys in self._title_lines if _has_any(lemmas, known) for key in keys)

    def commonest_spellings(self, keys: Container[str]) -> dict[str, str]:
        return dict(reversed([pair for pair, _ in self.spellings.most_common() if pair[0] in keys]))


def is_crawl(path: Path) -> bool:
    return (path / CRAWL_FILE).is_file()


def crawl_lines(folder: Path, relevant: bool | None, threshold: float | None = None) -> Iterator[str]:
    """The lines of a crawl's relevant pages, its others, or all. A line that a site repeats counts once."""
    store = CrawlStore(folder)
    least = float(store.settings().get("threshold", 0)) if threshold is None else threshold
    seen: set[int] = set()
    for page in store.pages():
        if relevant is None or (page.relevance >= least) == relevant:
            for line in page.text.split("\n"):
                if hash(line) not in seen:
                    seen.add(hash(line))
                    yield line


def saved_lines(path: Path, encoding: str | None) -> Iterator[str]:
    """The lines of a page or text file, or of all those in a folder."""
    for file in files_in([path], (".txt", *PAGE_SUFFIXES, ".md")):
        if file.suffix.lower() not in PAGE_SUFFIXES:
            yield from map(clean_text, iter_lines(file, encoding))
            continue
        try:
            yield from read_page(read_saved(file, encoding)).lines()
        except InputError as error:
            raise InputError(f"{file}: {error}") from error

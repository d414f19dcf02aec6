"""What `inspect` says of a URL: the answer, then why, and then on request every candidate."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from greekurl.classifying.places import place_named
from greekurl.classifying.verdicts import Verdict
from greekurl.engine.explaining import Choice, Explanation
from greekurl.jobs.screen import SURE
from greekurl.reading.results import Result, Word
from greekurl.tables.escaping import printable
from greekurl.tables.terminal import Cell, Screen, Span, Tone, cell
from greekurl.urls.identity import readable

LABEL_WIDTH, MOST_FEATURES, LEAST_SHOWN = 12, 4, 0.01
LEGEND = (
    ("*", "a word of the best reading"),
    ("cost", "in nats: 2.3 more is ten times as unlikely. The first is the word's, and the second its spelling's"),
    ("h→η(0.4)", "a rule of spelling, with its cost if that is not slight"),
    ("features", "the weightiest parts of the word's cost. rules/features.toml explains each"),
    ("oblique", "is one of them: a form that cannot be nominative"),
    ("backoff", "is another: the word was never seen after the one before"),
    ("branches", "of the walk through the lexicon: followed, pruned as no word begins so, or dropped as too unlikely"),
)


def _reading(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _times(lead: float) -> str:
    return (
        f"{math.exp(lead):.1f} times"
        if lead < 2.3
        else f"{round(math.exp(lead), -int(lead / 2.31)):,.0f} times"
        if lead < 9
        else "far"
    )


class Story:
    def __init__(self, story: Explanation, result: Result, verdicts: Mapping[str, Verdict], method: str) -> None:
        self._story, self._result, self._verdicts, self._method, self._screen = story, result, verdicts, method, Screen()

    def _line(self, label: str, *cells: Cell) -> str:
        return self._screen.flowed(
            [(0, cell(label, "strong")), (LABEL_WIDTH, [span for own in cells for span in own])], LABEL_WIDTH
        )

    def _columns(self) -> Iterator[tuple[Span, Span, Span]]:
        """The URL piece by piece: its letters, the word that they spell, and its confidence."""
        url, done, nothing = self._story.url, 0, Span("")
        for word in self._story.readings[0].words if self._story.readings else ():
            if word.start > done:
                yield Span(printable(readable(url[done : word.start])), "faint"), nothing, nothing
            tone: Tone = "good" if word.confidence >= SURE else "doubt"
            letters, done = printable(readable(url[max(word.start, done) : word.end])), word.end
            is_read = word.kind not in ("number", "identifier", "quantity")
            yield Span(letters), Span(printable(word.text) * is_read, tone), Span(f"{word.confidence:.0%}" * is_read, "faint")
        if done < len(url):
            yield Span(printable(readable(url[done:])), "faint"), nothing, nothing

    def _aligned(self) -> Iterator[str]:
        blocks, room = list[list[tuple[int, tuple[Span, ...]]]](), 0
        for column in self._columns():
            width = max(len(span.text) for span in column) + 1
            if width > room + 1:
                blocks.append([])
                room = self._screen.width
            blocks[-1].append((width, column))
            room -= width
        for block in blocks:
            for row in range(3):
                cells = (self._screen.painted(column[row]) + " " * (width - len(column[row].text)) for width, column in block)
                yield (line := "".join(cells).rstrip()) + "\n" * bool(line)
            yield "\n"

    def _verdict(self, label: str, verdict: Verdict) -> Iterator[str]:
        if verdict.category:
            kind = ", ".join(filter(None, (verdict.category, verdict.subcategory)))
            source = "as the directory lists" if verdict.source == "directory" else "from"
            yield self._line(
                label,
                cell(kind, "good"),
                cell(f"({verdict.scores[verdict.category]:.0%}), {source} {', '.join(verdict.evidence)}"),
            )
        else:
            yield self._line(label, cell("unknown:", "doubt"), cell(verdict.abstained))
        if verdict.place:
            yield self._line(
                "Place",
                cell(", ".join(dict.fromkeys(filter(None, (verdict.place, verdict.region))))),
                self._source(verdict.place),
            )

    def _source(self, place: str) -> Cell:
        words = [word.text for word in self._result.words]
        named = next((text for text in (*map(" ".join, pairwise(words)), *words) if place_named(text) == place), None)
        return cell(f"(from {named})", "faint") if named else ()

    def _answer(self) -> Iterator[str]:
        story, parts = self._story, {name for name, _ in self._story.parts}
        yield self._line(
            "Keywords", cell(" ".join(story.keywords) or "none", "good"), cell(f"(by {self._method})" * (self._method != "best"))
        )
        for at, other in enumerate(each for each in story.readings[1:] if each.probability >= LEAST_SHOWN):
            yield self._line("" if at else "Or else", cell(_reading(other.words)), cell(f"({other.probability:.0%})", "faint"))
        if story.greek_probability < SURE:
            yield self._line("Language", cell(f"{story.greek_probability:.0%} likely to be Greek", "doubt"))
        if "host" in parts:
            yield from self._verdict("Site", self._verdicts["sites"])
        if parts & {"path", "document", "query"}:
            yield from self._verdict("Page", self._verdicts["content"])
        for at, (mark, reason) in enumerate(self._verdicts["sites"].reasons.items()):
            yield self._line("" if at else "Flags", cell(mark, "wrong"), cell(f"(from {reason})"))

    def _why(self) -> Iterator[str]:
        readings = self._story.readings
        if len(readings) < 2:
            yield self._line("Why", cell("no other reading comes near"))
            return
        places = [{(word.text, word.start) for word in reading.words} for reading in readings[:2]]
        ours, theirs = (
            _reading([word for word in readings[at].words if (word.text, word.start) not in places[1 - at]]) for at in (0, 1)
        )
        yield self._line(
            "Why", cell(ours, "good"), cell("beats"), cell(theirs, "doubt"), cell("because" if self._story.why else "narrowly")
        )
        for reason in self._story.why:
            yield self._line("", cell(f"- {reason.text}"), cell(f"({_times(reason.lead)} likelier)", "faint"))

    def _candidate(self, choice: Choice) -> str:
        word, costs = choice.word, [(name, value * weight) for name, value, weight in choice.features]
        costs.sort(key=lambda own: -abs(own[1]))
        kind = f"{word.lang} {'guessed ' * word.guessed}{word.kind}, {word.confidence:.1%}"
        kind += f", cost {choice.word_cost} + {choice.spelling_cost}"
        rules = (f"{latin}→{greek}" + f"({cost})" * (cost >= 0.3) for latin, greek, cost in choice.rules)
        features = (f"{name}({cost:.1f})" for name, cost in costs[:MOST_FEATURES] if name != "spelling")
        head = [
            (0, cell("*" * choice.chosen)),
            (2, cell(choice.letters)),
            (18, cell(word.text, "good" if choice.chosen else "strong")),
        ]
        details = self._screen.flowed([(6, cell(" ".join((*rules, *features)), "faint"))], 6)
        return self._screen.flowed([*head, (34, cell(kind))], 6) + details

    def _details(self) -> Iterator[str]:
        story = self._story
        yield "\n" + self._line(
            "Parts", cell("; ".join(f"{name} {readable(text)}".replace("-", " ") for name, text in story.parts))
        )
        for token in story.tokens:
            work = f"branches: {token.followed} followed, {token.pruned} pruned, {token.outbid} dropped"
            yield "\n" + self._line("Token", cell(token.token, "strong"), cell(f"({work})", "faint"))
            yield from map(self._candidate, token.choices)
        yield "\n"
        for at, reading in enumerate(story.readings):
            yield self._line("" if at else "Readings", cell(f"{reading.probability:.1%} {_reading(reading.words)}"))
        for label, shares in (("Spelling", story.schemes), ("Vocabulary", story.subjects)):
            if best := max(shares, key=shares.__getitem__, default=None):
                yield self._line(label, cell(f"most like {best} ({shares[best]:.0%})"))
        yield self._line("Memo hits", cell(f"{story.memo_hits}, and {story.searches} searches")) + "\n"
        yield from (self._line(name, cell(meaning, "faint")) for name, meaning in LEGEND)

    def text(self, verbose: bool) -> str:
        return "".join([*self._aligned(), *self._answer(), *self._why(), *(self._details() if verbose else ())])

import { t } from "./language.js";
import { element, percent } from "./shared.js";

const LETTER_WIDTH = 21;
const ROW_HEIGHT = 27;
const MOST_ROWS = 6;
const MOST_LETTERS = 400;

// Each candidate is a bracket under the letters that it reads, in the first row that has room.
export function drawLattice(letters, tokens, reading) {
  const isChosen = (word) => reading.some((other) => other.text === word.text && other.start === word.start && other.end === word.end);
  const others = tokens.flatMap((token) => token.choices).filter(({ word }) => !isChosen(word));
  const choices = [...reading.map((word) => ({ word, chosen: true })), ...others.map(({ word }) => ({ word, chosen: false }))];
  const first = Math.min(choices[0]?.word.start ?? 0, letters.length);
  const last = Math.min(first + MOST_LETTERS, Math.max(first, ...choices.map(({ word }) => word.end)));
  const x = (offset) => 12 + (offset - first) * LETTER_WIDTH;
  const rows = [[]];
  const marks = [];
  for (const { word, chosen } of choices.filter((choice) => choice.word.end <= last)) {
    const isFree = (row, place) => place > 0 && row.every((other) => other.end <= word.start || word.end <= other.start);
    let place = chosen ? 0 : rows.findIndex(isFree);
    if (place < 0) place = rows.length;
    if (place >= MOST_ROWS) continue;
    (rows[place] ??= []).push(word);
    const y = 30 + place * ROW_HEIGHT;
    marks.push(
      element(
        "g",
        { class: chosen ? "best" : "other" },
        element("title", {}, `${word.text}: ${percent(word.confidence)}`),
        element("path", { d: `M${x(word.start) + 2} ${y - 5}v5H${x(word.end) - 2}v-5` }),
        element("text", { x: (x(word.start) + x(word.end)) / 2, y: y + 15 }, word.text),
      ),
    );
  }
  const heading = letters.slice(first, last).map((letter, at) => element("text", { class: "letter", x: x(first + at + 0.5), y: 16 }, letter));
  const cut = choices.some(({ word }) => word.end > last) ? [element("p", { class: "note" }, t("Only the first {} characters are drawn.", MOST_LETTERS))] : [];
  return [...cut, element("svg", { width: x(last) + 12, height: 28 + rows.length * ROW_HEIGHT }, ...heading, ...marks)];
}

// A view's rows: paged, sorted and filtered.

import { FOLDS } from "./folds.js";
import { byId, element, number, post } from "./shared.js";

const PAGE_ROWS = 100;
const LONGEST_CELL = 500;
const { compare } = new Intl.Collator("el", { numeric: true });
const fold = (text) => Array.from(text.normalize().toLowerCase(), (letter) => FOLDS[letter] ?? letter).join("");

let view = null;
let isWanted = () => true;
let shown = [];
let first = 0;

function showPage(start) {
  first = start;
  const page = shown.slice(first, first + PAGE_ROWS);
  const cell = (value, place) => element("td", { "data-name": view.columns[place] }, String(value ?? "").slice(0, LONGEST_CELL));
  byId("rows").replaceChildren(...page.map(({ cells }) => element("tr", {}, ...cells.map(cell))));
  const among = shown.length < view.rows.length ? `, filtered from ${number(view.rows.length)}` : "";
  byId("count").textContent = page.length ? `${number(first + 1)}–${number(first + page.length)} of ${number(shown.length)}${among}` : "No row fits the filter";
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_ROWS >= shown.length;
}

function showRows() {
  shown = view.rows.filter(isWanted);
  showPage(0);
}

function sortBy(place, heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of byId("headings").children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const value = (row) => view.numbers[place]?.[row.at] ?? row.cells[place] ?? -1;
  view.rows.sort((a, b) => sign * (typeof value(a) === "number" ? value(a) - value(b) : compare(value(a), value(b))));
  showRows();
}

// A row fits if it has the typed text, or a word that begins like each typed word.
async function filter() {
  const typed = byId("filter").value;
  const text = fold(typed.trim());
  const [keys] = text ? (await post("keys", { texts: [typed] }).catch(() => ({ keys: [[]] }))).keys : [[]];
  if (typed !== byId("filter").value) return;
  const hasKeys = (row) => keys.length > 0 && keys.every((key) => ` ${row.keys}`.includes(` ${key}`));
  isWanted = (row) => !text || hasKeys(row) || (row.text ??= fold(row.cells.join(" "))).includes(text);
  showRows();
}

export function showTable(next) {
  view = next;
  const headings = view.columns.map((name, place) => {
    const heading = element("th", { scope: "col" }, element("button", {}, name));
    heading.addEventListener("click", () => sortBy(place, heading));
    return heading;
  });
  byId("headings").replaceChildren(...headings);
  byId("filter").value = "";
  isWanted = () => true;
  showRows();
}

export const shownRows = () => shown.map(({ cells }) => cells);

byId("filter").addEventListener("input", filter);
byId("previous").addEventListener("click", () => showPage(first - PAGE_ROWS));
byId("next").addEventListener("click", () => showPage(first + PAGE_ROWS));

// A view's rows: paged, sorted and filtered.

import { t } from "./language.js";
import { pager } from "./pager.js";
import { byId, element, fold, offer, post, readable } from "./shared.js";

const PAGE_ROWS = 100;
const LONGEST_CELL = 1500;
const LONG_CELL = 30;
const FEW_COLUMNS = 3; // of the user's own, which are all shown
const { compare } = new Intl.Collator("el", { numeric: true });

let view = null;
let isWanted = () => true;
let shown = [];
let places = [];

function cell(cells, place) {
  const whole = readable(String(cells[place] ?? ""));
  const text = whole.length > LONGEST_CELL ? `${whole.slice(0, LONGEST_CELL)}…` : whole;
  const kind = place > view.added ? "extra" : text.length > LONG_CELL ? "long" : "";
  return element("td", { "data-name": view.columns[place], class: kind, ...(kind === "extra" && { title: text }) }, text);
}

const pages = pager("", byId("rows"), PAGE_ROWS, ({ cells }) => element("tr", { tabindex: -1 }, ...places.map((place) => cell(cells, place))));

function showRows() {
  const [, isAmong] = view.groups[byId("only").value] ?? [];
  shown = view.rows.filter((row) => isWanted(row) && (!isAmong || isAmong(row)));
  pages.fill(shown, view.rows.length);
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
  isWanted = (row) => !text || hasKeys(row) || (row.text ??= fold(readable(row.cells.join(" ")))).includes(text);
  showRows();
}

// Of a wide file, only the title and the weight are shown unasked. A download has every column.
export function showColumns() {
  const { columns, title, weighed } = view.table;
  const isWide = columns.length > FEW_COLUMNS + 1;
  const matters = (place) => place <= view.added || [title, Number(weighed)].includes(place - view.added);
  byId("all-columns").parentElement.hidden = !isWide;
  places = [...view.columns.keys()].filter((place) => !isWide || byId("all-columns").checked || matters(place));
  const headings = places.map((place) => {
    const heading = element("th", { scope: "col" }, element("button", {}, view.columns[place]));
    heading.addEventListener("click", () => sortBy(place, heading));
    return heading;
  });
  byId("headings").replaceChildren(...headings);
  view.order?.(view.rows, view.table.numbers[weighed]);
  showRows();
}

export function showTable(next) {
  view = next;
  offer(byId("only"), view.groups.map(([label], place) => [place, t(label)]));
  byId("only").hidden = !view.groups.length;
  byId("filter").value = "";
  isWanted = () => true;
  showColumns();
}

// A workbook gets the numbers that the whole column was read as. A percentage and a word such as n/a go as they came.
export function shownRows(format) {
  const exported = (value, place, at) => (format === "xlsx" && place in view.numbers && /^[^%]*\d[^%]*$/.test(value) ? view.numbers[place][at] || value : value);
  return shown.map(({ cells, at }) => cells.map((value, place) => exported(value, place, at)));
}

byId("filter").addEventListener("input", filter);
byId("only").addEventListener("change", showRows);
byId("all-columns").addEventListener("change", showColumns);

import { bar, byId, element, post, refresher } from "./shared.js";

const BATCH_URLS = 500;
const BATCH_CHARACTERS = 150_000;
const MOST_ROWS_SHOWN = 1000;
const CHART_BARS = 12;
const COLUMNS = ["URL", "Keywords", "Confidence", "Category"];

let rows = [];
let file = null;

function* batches(urls) {
  let batch = [];
  let size = 0;
  for (const url of urls) {
    if (batch.length === BATCH_URLS || (batch.length && size + url.length > BATCH_CHARACTERS)) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(url);
    size += url.length;
  }
  if (batch.length) yield batch;
}

function showRows() {
  const shown = rows.slice(0, MOST_ROWS_SHOWN);
  byId("count").textContent = `${rows.length} URLs` + (shown.length < rows.length ? `; the first ${shown.length} are shown, and the CSV has all` : "");
  byId("rows").replaceChildren(...shown.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, String(cell))))));
}

// As `greekurl summary` counts: by lemma, and a host's words only where a URL has no others.
function showChart(results) {
  const counts = new Map();
  for (const { words = [], keywords } of results) {
    const kept = words.filter(({ text }) => keywords.includes(text));
    const inner = kept.filter(({ part }) => part !== "host");
    for (const lemma of new Set((inner.length ? inner : kept).map((word) => word.lemma))) counts.set(lemma, (counts.get(lemma) ?? 0) + 1);
  }
  const top = [...counts].sort((a, b) => b[1] - a[1]).slice(0, CHART_BARS);
  byId("chart").replaceChildren(...top.map(([lemma, count]) => bar("div", lemma, count / top[0][1], String(count))));
}

function sortBy(place, heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of byId("headings").children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const { compare } = new Intl.Collator("el");
  rows.sort((a, b) => sign * (COLUMNS[place] === "Confidence" ? a[place] - b[place] : compare(a[place], b[place])));
  showRows();
}

function download() {
  const cell = (value) => `"${String(value).replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
  const text = "\ufeff" + [COLUMNS, ...rows].map((row) => row.map(cell).join(",") + "\r\n").join("");
  element("a", { href: URL.createObjectURL(new Blob([text], { type: "text/csv" })), download: "keywords.csv" }).click();
}

const refresh = refresher("list", async (signal) => {
  byId("download").disabled = true;
  const content = file ?? new Blob([byId("urls").value]);
  if (!content.size) return false;
  const query = new URLSearchParams({ column: byId("column").value, encoding: file ? byId("encoding").value : "utf-8" });
  const results = [];
  for (const urls of batches((await post(`urls?${query}`, content, signal)).urls)) {
    const [read, classified] = await Promise.all([post("extract", { urls }, signal), post("classify", { urls }, signal)]);
    results.push(...read.results.map((result, at) => ({ ...classified.results[at], ...result })));
  }
  rows = results.map(({ url, error, keywords, words = [], category }) => [
    url,
    error ? `error: ${error}` : keywords.join(" "),
    words.length ? Math.min(...words.map(({ confidence }) => confidence)) : "",
    category ?? "",
  ]);
  for (const heading of byId("headings").children) heading.removeAttribute("aria-sort");
  showRows();
  showChart(results);
  byId("download").disabled = !rows.length;
  return rows.length > 0;
});

function take(chosen) {
  file = chosen ?? null;
  if (file) byId("urls").value = "";
  else byId("file").value = "";
  refresh();
}

COLUMNS.forEach((name, place) => {
  const heading = element("th", { scope: "col" }, element("button", {}, name));
  heading.addEventListener("click", () => sortBy(place, heading));
  byId("headings").append(heading);
});
byId("urls").addEventListener("input", () => take(null));
byId("file").addEventListener("change", ({ target }) => take(target.files[0]));
for (const id of ["column", "encoding"]) byId(id).addEventListener("input", refresh);
byId("download").addEventListener("click", download);
byId("list").addEventListener("dragover", (event) => event.preventDefault());
byId("list").addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  byId("file").files = event.dataTransfer.files;
  take(event.dataTransfer.files[0]);
});

// The list panel: run the chosen job on the upload, with progress, and show its view.

import { drawChart } from "./chart.js";
import * as jobs from "./jobs.js";
import { byId, element, number, offer, post, send } from "./shared.js";
import { showTable, shownRows } from "./table.js";
import { tabList } from "./tabs.js";
import { upload } from "./upload.js";

const PAUSE_MS = 150;
const readList = upload({ zone: "list", text: "urls", prefix: "", holds: "urls" }, refresh);
const readQueries = upload({ zone: "match-job", text: "queries", prefix: "queries-", holds: "queries" }, refresh);
const JOBS = {
  "tab-words": (table, run) => jobs.keywords(table, run),
  "tab-categories": (table, run) => jobs.categories(table, byId("model").value, run),
  "tab-audit": (table, run) => jobs.audit(table, byId("title").value, () => byId("weight").value, run),
  "tab-match": async (table, run) => jobs.match(table, await readQueries(run.signal), run),
};

let job = "tab-words";
let running = new AbortController();
let list = null;
let view = null;

const complain = (error) => (byId("list-error").textContent = error.message);

function report(doing, done, all) {
  byId("running").hidden = false;
  byId("doing").textContent = all ? `${doing}: ${number(done)} of ${number(all)}` : `${doing}…`;
  if (all) byId("progress").value = done / all;
  else byId("progress").removeAttribute("value");
}

function downloadButton({ label, name, route, body }) {
  const button = element("button", { class: "action" }, label);
  button.addEventListener("click", async () => {
    button.setAttribute("aria-busy", true);
    try {
      const href = URL.createObjectURL(await (await send(route, body())).blob());
      element("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      complain(error);
    }
    button.removeAttribute("aria-busy");
  });
  return button;
}

function introduce(table) {
  list = table;
  const column = table.columns.length > 1 ? `, from the column “${table.columns[0]}”` : "";
  byId("notes").textContent = [`${number(table.rows.length)} ${table.rows.length > 1 ? "rows" : "row"} in ${table.name}${column}.`, ...table.notes].join(" ");
  offer(byId("title"), [["", "none"], ...[...table.columns.entries()].slice(1)], table.title ?? "");
}

function show(next) {
  if (next.table !== view?.table) offer(byId("weight"), [["", "nothing"], ...Object.keys(next.table.numbers).map((place) => [place, next.table.columns[place]])]);
  view = next;
  const exported = (label, format) => ({
    label,
    name: `${view.chart.title.split(" ").at(-1).toLowerCase()}.${format}`,
    route: "export",
    body: () => ({ columns: view.columns, rows: shownRows(), format }),
  });
  byId("downloads").replaceChildren(...[exported("Download CSV", "csv"), exported("Workbook", "xlsx"), ...view.downloads].map(downloadButton));
  drawChart(view, byId("weight").value);
  showTable(view);
  byId("outcome").hidden = false;
}

async function refresh() {
  running.abort();
  const { signal } = (running = new AbortController());
  byId("outcome").hidden = true;
  byId("notes").hidden = true;
  complain(new Error(""));
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  let table = null;
  try {
    signal.throwIfAborted();
    report("Opening the list");
    table = await readList(signal);
    if (table && table !== list) introduce(table);
    byId("notes").hidden = byId("list-result").hidden = !table;
    const next = table && (await JOBS[job](table, { signal, report }));
    if (next && !signal.aborted) show(next);
  } catch (error) {
    if (signal.aborted) return;
    byId("list-result").hidden = !table;
    complain(error);
  }
  if (!signal.aborted) byId("running").hidden = true;
}

byId("stop").addEventListener("click", () => {
  running.abort();
  byId("running").hidden = true;
  complain(new Error("Stopped. Choose a job or a file to start again."));
});
byId("weight").addEventListener("change", () => drawChart(view, byId("weight").value));
for (const id of ["model", "title"]) byId(id).addEventListener("change", refresh);
tabList(byId("jobs"), (id) => {
  job = id;
  refresh();
});
post("models").then(({ models }) => offer(byId("model"), models.map((name) => [name, name])), complain);

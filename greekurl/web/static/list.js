// The list panel: run the chosen job on the upload, and show its view.

import { drawChart } from "./chart.js";
import * as jobs from "./jobs.js";
import { t } from "./language.js";
import { formatChoice, mapFile, runner } from "./running.js";
import { byId, number, offer, post } from "./shared.js";
import { showColumns, showTable, shownRows } from "./table.js";
import { tabList } from "./tabs.js";
import { checkRealUrls, deadNote, livePages, upload } from "./upload.js";

const { start, download, complain } = runner("list", "");
const isForQueries = ({ target }) => job === "tab-match" && !byId("list-result").hidden && !byId("source").contains(target);
const readQueries = upload({ zone: "list", text: "queries", prefix: "queries-", holds: "queries", isOpen: isForQueries }, refresh);
const readList = upload({ zone: "list", text: "urls", prefix: "", holds: "urls" }, refresh);
const JOBS = {
  "tab-words": (table, run) => jobs.keywords(table, run),
  "tab-categories": (table, run) => jobs.categories(table, byId("model").value, run),
  "tab-sites": (table, run) => jobs.sites(table, run),
  "tab-audit": (table, run) => jobs.audit(livePages(table), byId("title").value, run),
  "tab-match": async (table, run) => jobs.match(livePages(table), byId("title").value, await readQueries(run.signal), run),
};

let job = "tab-words";
let list = null;
let view = null;

function introduce(table) {
  const column = table.columns.length > 1 ? t(", from the column “{}”", table.columns[0]) : "";
  const rows = table.rows.length > 1 ? t("{} rows in {}", number(table.rows.length), table.name) : t("1 row in {}", table.name);
  byId("notes").textContent = [`${rows}${column}.`, ...table.notes, ...(["tab-audit", "tab-match"].includes(job) ? deadNote(table) : [])].join(" ");
  offer(byId("title"), [["", t("none")], ...[...table.columns.entries()].slice(1)], table === list ? byId("title").value : (table.title ?? ""));
  list = table;
}

function downloads() {
  const name = view.chart.title.split(" ").at(-1).toLowerCase();
  const exported = (label, format) => download(label, () => [`${name}.${format}`, "export", { columns: view.columns, rows: shownRows(format), format }]);
  const buttons = [exported("Download CSV", "csv"), exported("Workbook", "xlsx"), ...view.downloads.map((each) => download(...each))];
  if (!view.map) return buttons;
  const format = formatChoice();
  const request = async () => {
    checkRealUrls(list);
    return [mapFile(format.value), ...(await view.map.request(format.value))];
  };
  return [...buttons, format, download(view.map.label, request)];
}

// Each table remembers what it is weighed by.
function show(next) {
  view = next;
  const { numbers, columns, weighed = "" } = view.table;
  offer(byId("weight"), [["", t("nothing")], ...Object.keys(numbers).map((place) => [place, columns[place]])], weighed);
  byId("downloads").replaceChildren(...downloads());
  drawChart(view, weighed);
  showTable(view);
  byId("outcome").hidden = false;
}

function refresh() {
  byId("outcome").hidden = byId("notes").hidden = true;
  start(async (run) => {
    let table = null;
    try {
      run.report("Opening the list");
      table = await readList(run.signal);
    } finally {
      if (!run.signal.aborted) byId("notes").hidden = byId("list-result").hidden = !table;
    }
    if (table) introduce(table);
    const next = table && (await JOBS[job](table, run));
    if (next && !run.signal.aborted) show(next);
  });
}

byId("weight").addEventListener("change", ({ target }) => {
  if (!view) return;
  drawChart(view, (view.table.weighed = target.value));
  showColumns();
});
for (const id of ["model", "title"]) byId(id).addEventListener("change", refresh);
addEventListener("translated", refresh);
tabList(byId("jobs"), (id) => {
  job = id;
  refresh();
});
post("models").then(({ models }) => offer(byId("model"), models.map((name) => [name, name])), ({ message }) => complain(message));

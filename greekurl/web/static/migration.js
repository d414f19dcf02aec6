// The migration panel: two lists, the coverage, the review and the map.

import { titled } from "./jobs.js";
import { forget, keepDecisions, keepMigration, keptDecisions, keptMigration, markOf } from "./kept.js";
import { t } from "./language.js";
import { review } from "./review.js";
import { formatChoice, mapFile, runner } from "./running.js";
import { bar, byId, number, offer, percent } from "./shared.js";
import { upload } from "./upload.js";

const STATUSES = ["sure", "live", "review", "none"];
const GROUPS = { "In doubt": ["review", "none"], "To review": ["review"], "With no successor": ["none"], Sure: ["sure"], "All rows": STATUSES };
const { start, download, complain } = runner("move", "move-");
const readers = ["old", "new"].map((side) => upload({ zone: `${side}-zone`, text: `${side}-urls`, prefix: `${side}-`, holds: "urls" }, refresh));

let migration = null; // the tables `old` and `next`, the server's `results` and `live`, and the `mark` of its decisions
let decisions = {};

const weights = () => migration.old.numbers[byId("move-weight").value];
const showRows = review(decide, (at) => decisions[at]);

function decided(proposal, at) {
  if (!(at in decisions) || proposal.status === "live") return proposal;
  const [status, score, reason] = decisions[at] ? ["sure", 1, "chosen by the reviewer"] : ["none", 0, "refused by the reviewer"];
  return { ...proposal, new: decisions[at], status, score, reason };
}

function decide(at, url) {
  decisions = keptDecisions(migration.mark); // another window may have added some
  if (url === undefined) delete decisions[at];
  else decisions[at] = url;
  try {
    keepDecisions(migration.mark, decisions);
  } catch {
    complain(t("This browser has no room for more decisions. Download the workbook, which has them all."));
  }
  showCoverage();
}

function showCoverage() {
  const totals = Object.fromEntries(STATUSES.map((status) => [status, { urls: 0, weight: 0 }]));
  const own = weights();
  migration.results.map(decided).forEach(({ status }, at) => {
    totals[status].urls++;
    totals[status].weight += Math.max(0, own?.[at] ?? 1);
  });
  const share = (status) => totals[status].weight / (STATUSES.reduce((sum, each) => sum + totals[each].weight, 0) || 1);
  byId("covered").textContent = t(own ? "{} of the weight is covered" : "{} of the URLs are covered", percent(share("sure") + share("live")));
  byId("coverage").replaceChildren(...STATUSES.map((status) => bar("div", `${t(status)}: ${number(totals[status].urls)}`, share(status), percent(share(status)))));
}

function showReview() {
  const own = weights();
  const rows = migration.results.map((proposal, at) => ({ proposal, at, weight: own?.[at] }));
  const shown = rows.filter(({ proposal }) => GROUPS[byId("move-only").value].includes(proposal.status));
  showRows(own ? shown.sort((a, b) => b.weight - a.weight) : shown, rows.length);
  showCoverage();
}

function show(next) {
  const { old } = (migration = next);
  decisions = keptDecisions(migration.mark);
  const counted = ({ rows, name, notes }) => [`${t("{} rows in {}", number(rows.length), name)}.`, ...notes];
  byId("move-notes").textContent = [old, migration.next].flatMap(counted).join(" ");
  offer(byId("move-weight"), [["", t("nothing")], ...Object.keys(old.numbers).map((place) => [place, old.columns[place]])], old.weight ?? "");
  offer(byId("move-only"), Object.keys(GROUPS).map((name) => [name, t(name)]));
  const body = (format) => ({ results: migration.results.map(decided), live: migration.live, format, weights: weights() ?? [], weight_name: old.columns[old.weight] ?? "" });
  const format = formatChoice();
  byId("move-downloads").replaceChildren(
    format,
    download("Download the map", () => [mapFile(format.value), "map", body(format.value)]),
    download("Workbook", () => ["review.xlsx", "map", body("xlsx")]),
  );
  showReview();
  byId("move-result").hidden = false;
}

const keep = (next) => keepMigration(next).catch(() => complain(t("This browser could not keep the lists. After a reload, drop them again and your decisions come back.")));

// After a reload, a side that is not given again is the kept one.
function refresh() {
  byId("move-result").hidden = true;
  start(async (run) => {
    run.report("Opening the list");
    const [old, next] = [(await readers[0](run.signal)) ?? migration?.old, (await readers[1](run.signal)) ?? migration?.next];
    if (!old || !next) return;
    const answer = await run.follow("Finding successors", "migration", { old: titled(old), new: titled(next) });
    const made = { old, next, ...answer, mark: markOf(old.rows.map(([url]) => url)) };
    await keep(made);
    if (!run.signal.aborted) show(made);
  });
}

byId("move-only").addEventListener("change", showReview);
byId("move-weight").addEventListener("change", ({ target }) => {
  migration.old.weight = target.value;
  showReview();
  keep(migration);
});
byId("forget").addEventListener("click", async () => {
  if (Object.keys(decisions).length && !confirm(t("Forget both lists and all your decisions?"))) return;
  await forget(migration.mark);
  location.reload();
});
addEventListener("translated", () => byId("move-result").hidden || show(migration));
keptMigration().then((kept) => kept && !migration && show(kept), () => {});

// The migration panel: two lists, the coverage, the review and the map.

import { titled } from "./jobs.js";
import { DECISIONS, forget, keepDecisions, keepMigration, keptDecisions, keptMigration, migrateDecisions } from "./kept.js";
import { language, t } from "./language.js";
import { review } from "./review.js";
import { formatChoice, mapFile, runner } from "./running.js";
import { bar, byId, number, offer, percent } from "./shared.js";
import { targets } from "./targets.js";
import { checkRealUrls, deadNote, livePages, upload } from "./upload.js";

const STATUSES = ["sure", "live", "review", "none", "gone"];
const REASONS = { sure: "chosen by the reviewer", none: "refused by the reviewer", gone: "gone, says the reviewer" };
const STALE = "the reviewer's choice is no longer on the new site";
const among = (...statuses) => ({ proposal }) => statuses.includes(proposal.status);
const GROUPS = {
  "In doubt": among("review", "none"),
  Undecided: (row) => among("review", "none")(row) && !decisionOf(row.page),
  Decided: (row) => decisionOf(row.page),
  "To review": among("review"),
  "With no successor": among("none"),
  Sure: among("sure"),
  "All rows": () => true,
};

const { start, download, complain } = runner("move", "move-");
const readers = ["old", "new"].map((side) => upload({ zone: `${side}-zone`, text: `${side}-urls`, prefix: `${side}-`, holds: "urls" }, refresh));
let migration = null; // the tables `old` and `next`, and the server's `results`, `live` and `pages`
let site = null;
let decisions = new Map();
const weights = () => migration.old.numbers[byId("move-weight").value];
const isStale = (decision) => decision?.isListed && !site.has(decision.url);
const decisionOf = (page) => (isStale(decisions.get(page)) ? undefined : decisions.get(page));
const cards = review(decide, decisionOf, () => site);

// A row whose chosen page has left the new list goes back to review.
function proposed(at) {
  const proposal = migration.results[at];
  const isOpen = proposal.status !== "live" && isStale(decisions.get(migration.pages[at]));
  return isOpen ? { ...proposal, status: proposal.new ? "review" : "none", reason: STALE } : proposal;
}

function decided(at) {
  const [proposal, decision] = [proposed(at), decisionOf(migration.pages[at])];
  if (!decision || proposal.status === "live") return proposal;
  return { ...proposal, new: decision.url ?? null, status: decision.status, score: decision.url ? 1 : 0, reason: REASONS[decision.status] };
}

// One for each old page, however often the list has it.
function pageRows() {
  const [own, rows] = [weights(), new Map()];
  migration.pages.forEach((page, at) => {
    if (!rows.has(page)) rows.set(page, { page, at, proposal: proposed(at), weight: own && 0, listed: 0 });
    rows.get(page).listed++;
    if (own) rows.get(page).weight += own[at];
  });
  return [...rows.values()];
}

function decide(page, decision) {
  decisions = keptDecisions(); // another window may have added some
  if (decision) decisions.set(page, decision);
  else decisions.delete(page);
  try {
    keepDecisions(decisions);
  } catch {
    complain(t("This browser has no room for more decisions. Download the workbook, which has them all."));
  }
  showCoverage();
}

function showCoverage() {
  const totals = Object.fromEntries(STATUSES.map((status) => [status, { urls: 0, weight: 0 }]));
  for (const { at, weight, listed } of pageRows()) {
    const total = totals[decided(at).status];
    total.urls++;
    total.weight += Math.max(0, weight ?? listed);
  }
  const share = (status) => totals[status].weight / (STATUSES.reduce((sum, each) => sum + totals[each].weight, 0) || 1);
  byId("covered").textContent = t(weights() ? "{} of the weight is covered" : "{} of the URLs are covered", percent(share("sure") + share("live")));
  const shown = STATUSES.filter((status) => status !== "gone" || totals.gone.urls);
  byId("coverage").replaceChildren(...shown.map((status) => bar("div", `${t(status)}: ${number(totals[status].urls)}`, share(status), percent(share(status)))));
}

function showReview() {
  const rows = pageRows();
  const shown = rows.filter(GROUPS[byId("move-only").value]);
  cards.fill(shown.sort((a, b) => (b.weight ?? b.listed) - (a.weight ?? a.listed)), rows.length);
  showCoverage();
}

function fileRequest(format) {
  const { old, next, live, results } = migration;
  const titles = format === "xlsx" ? Object.fromEntries([...titled(old), ...titled(next)].filter(([, title]) => title)) : {};
  const weighing = { weights: weights() ?? [], weight_name: old.columns[old.weight] ?? "" };
  return { results: results.map((_, at) => decided(at)), live, format, titles, language: language(), ...weighing };
}

function show(made) {
  const { old, next } = (migration = made);
  site = targets(titled(livePages(next)), old.rows.map(([url]) => url));
  decisions = keptDecisions();
  const counted = ({ rows, name, notes }) => [`${t("{} rows in {}", number(rows.length), name)}.`, ...notes];
  byId("move-notes").textContent = [...counted(old), ...counted(next), ...deadNote(next)].join(" ");
  offer(byId("move-weight"), [["", t("nothing")], ...Object.keys(old.numbers).map((place) => [place, old.columns[place]])], old.weight ?? "");
  offer(byId("move-only"), Object.keys(GROUPS).map((name) => [name, t(name)]));
  const format = formatChoice();
  byId("move-downloads").replaceChildren(
    format,
    download("Download the map", () => [mapFile(format.value), "map", fileRequest(format.value)]),
    download("Workbook", () => ["review.xlsx", "map", fileRequest("xlsx")]),
  );
  showReview();
  byId("move-result").hidden = false;
}

const keep = (made) => keepMigration(made).catch(() => complain(t("This browser could not keep the lists. After a reload, drop them again and your decisions come back.")));

// After a reload, a side that is not given again is the kept one.
function refresh() {
  byId("move-result").hidden = true;
  start(async (run) => {
    run.report("Opening the list");
    const [old, next] = [(await readers[0](run.signal)) ?? migration?.old, (await readers[1](run.signal)) ?? migration?.next];
    if (!old || !next) return;
    [old, next].forEach(checkRealUrls);
    const answer = await run.follow("Finding successors", "migration", { old: titled(old), new: titled(livePages(next)) });
    const former = migration && !migration.pages ? new Set(migration.live) : null;
    migrateDecisions(old.rows.map(([url]) => url), answer.pages, (url) => !former || former.has(url));
    await keep({ old, next, ...answer });
    if (!run.signal.aborted) show({ old, next, ...answer });
  });
}

byId("move-only").addEventListener("change", showReview);
byId("move-weight").addEventListener("change", ({ target }) => {
  migration.old.weight = target.value;
  showReview();
  keep(migration);
});
byId("forget").addEventListener("click", async () => {
  if (decisions.size && !confirm(t("Forget both lists and all your decisions?"))) return;
  await forget();
  location.reload();
});
addEventListener("storage", ({ key }) => {
  if (key !== DECISIONS || !site) return;
  decisions = keptDecisions();
  cards.update();
  showCoverage();
});
addEventListener("translated", () => byId("move-result").hidden || show(migration));
// One that version 1 kept lacks its pages, and is worked out again.
keptMigration().then((kept) => kept && !migration && ((migration = kept).pages ? show(kept) : refresh()), () => {});

// What can be done with a list. A job gives a view: columns, rows with their search keys, a chart, groups and downloads.

import { language, said, t } from "./language.js";
import { number, post } from "./shared.js";

const BATCH_URLS = 1000;
const BATCH_CHARACTERS = 150_000;
const LONGEST_URL = 16_385; // enough for the server to refuse it
const SEVERITIES = ["error", "warning", "note", "not audited", "no finding"];
const ALL = ["All rows"];

const listed = (names) => names.map((name) => t(name)).join(", ");
const refusal = (error) => `${t("error")}: ${error}`;
export const titled = (table, place = 0, title = table.title) => table.rows.map((row) => [row[place], row[title] ?? ""]);

async function inBatches(table, { signal, report }, ask) {
  const results = [];
  while (results.length < table.rows.length) {
    report("Reading", results.length / table.rows.length, t("{} of {}", number(results.length), number(table.rows.length)));
    const texts = [];
    for (let at = results.length, size = 0; at < table.rows.length && texts.length < BATCH_URLS && size < BATCH_CHARACTERS; at++) {
      texts.push(table.rows[at][0].slice(0, LONGEST_URL));
      size += texts.at(-1).length;
    }
    results.push(...(await ask(texts, signal)));
  }
  return results.map((result, at) => (at in table.errors ? { error: table.errors[at] } : result));
}

// A table keeps what was worked out for it, so that going back to a job is free.
async function once(table, key, work) {
  if (!table.done.has(key)) table.done.set(key, await work());
  return table.done.get(key);
}

const ofUrls = (route, options) => async (urls, signal) => (await post(route, { urls, ...options }, signal)).results;
const ofTexts = async (texts, signal) => (await post("keys", { texts }, signal)).keys.map((keys) => ({ keys: keys.join(" ") }));
const digests = (table, run) => once(table, "digest", () => inBatches(table, run, ofUrls("digest")));

// The table's own columns follow the job's. Each of `found` has `cells`, and `terms` to count as [identity, label].
function view(table, names, found, keys, chart, more = {}) {
  const rows = table.rows.map(([own, ...others], at) => ({ ...found[at], cells: [own, ...found[at].cells, ...others], keys: keys[at]?.keys ?? "", terms: found[at].terms ?? [], at }));
  const added = names.length - 1;
  const numbers = Object.fromEntries(Object.entries(table.numbers).map(([place, values]) => [Number(place) + added, values]));
  return { columns: [...names.map((name) => t(name)), ...table.columns.slice(1)], added, rows, numbers, chart, table, downloads: [], groups: [], ...more };
}

export async function keywords(table, run) {
  const read = await digests(table, run);
  const found = read.map(({ error, keywords, confidence, terms }) => ({ cells: [error ? refusal(error) : keywords.join(" "), confidence ?? null], terms }));
  return view(table, ["URL", "Keywords", "Confidence"], found, read, { title: "Top keywords", unit: "URLs" });
}

function judged({ error, category, subcategory, place, region, scores = {}, flags = [], sensitive = [], evidence = [] }, marks = listed) {
  return {
    cells: [error ? refusal(error) : t(category ?? ""), scores[category] ?? null, marks(flags), marks(sensitive), evidence.join(", "), t(subcategory ?? ""), place ?? "", region ?? ""],
    terms: [t(category ?? "no answer"), ...[...flags, ...sensitive].map((name) => `⚑ ${t(name)}`)].map((name) => [name, name]),
    isFlagged: flags.length + sensitive.length > 0,
  };
}

const VERDICT = ["Category", "Score", "Flags", "Sensitive", "Evidence", "Subcategory", "Place", "Region"];
const FLAGGED = { groups: [ALL, ["Flagged or sensitive", (row) => row.isFlagged]] };

export async function categories(table, model, run) {
  const verdicts = await once(table, `classify ${model}`, () => inBatches(table, run, ofUrls("classify", { model })));
  return view(table, ["URL", ...VERDICT], verdicts.map((each) => judged(each)), await digests(table, run), { title: "Categories", unit: "URLs" }, FLAGGED);
}

export async function sites(table, run) {
  const { results } = await once(table, "sites", () => run.follow("Judging sites", "sites", { urls: table.rows.map(([url]) => url) }));
  const found = results.map((site) => {
    const counted = (name) => [`${t(name)}: ${t("{} of {}", number(site.flagged[name].urls), number(site.urls))}`, ...site.flagged[name].pages];
    const row = judged(site, (names) => names.flatMap(counted).join("\n"));
    return { ...row, cells: [...row.cells, site.urls, site.pages.join("\n")] };
  });
  const own = { columns: ["Site"], rows: results.map(({ url }) => [url]), numbers: {} };
  return view(own, ["Site", ...VERDICT, "URLs", "Deciding pages"], found, [], { title: "Sites", unit: "sites" }, FLAGGED);
}

export async function audit(table, title, run) {
  if (title === "") throw new Error(t(table.columns.length > 1 ? "Choose the column that has the pages' titles." : "An audit needs a column of titles, and this list has none."));
  const read = await digests(table, run);
  const rows = table.rows.map((row) => [row[0], row[title], row[table.meta] ?? "", row[table.description] ?? ""]);
  const { results } = await once(table, `audit ${title}`, () => run.follow("Comparing slugs with titles", "audit", { rows }));
  const found = results.map(({ error, title, findings, suggested_slug }) => {
    const lacking = error ? refusal(error) : title.trim() ? "" : t("it has no title");
    const severity = findings[0]?.severity ?? (lacking ? "not audited" : "no finding");
    const details = findings.map(({ kind, detail }) => `${kind}: ${said(detail)}`).join("\n");
    return { cells: [t(severity), details || lacking, suggested_slug ?? ""], terms: [[severity, t(severity)]], rank: SEVERITIES.indexOf(severity) };
  });
  const body = (format) => ({ results, format, source: table.name, language: language(), weights: table.numbers[table.weighed] ?? [], weight_name: table.columns[table.weighed] ?? "" });
  const report = (format) => () => [`audit-report.${format}`, "report", body(format)];
  return view(table, ["URL", "Severity", "Findings", "Suggested slug"], found, read, { title: "Findings", unit: "URLs" }, {
    downloads: [["Report page", report("html")], ["Report workbook", report("xlsx")]],
    map: results.some((row) => row.suggested_url) && { label: "Redirects for the suggestions", request: (format) => ["report", body(format)] },
    groups: [ALL, ...SEVERITIES.map((name, rank) => [name, (row) => row.rank === rank])],
    order: (shown, weights) => shown.sort((a, b) => a.rank - b.rank || (weights ? weights[b.at] - weights[a.at] : 0)),
  });
}

// Old URLs may be in any column, beside their titles.
function oldPages(queries) {
  const isAddress = (cell) => /^\S*\/|^[^\s.]+\.\S+$/.test(cell);
  const place = [...queries.columns.keys()].find((at) => 2 * queries.rows.filter((row) => isAddress(row[at])).length > queries.rows.length);
  return place === undefined ? null : titled(queries, place, place ? 0 : queries.title);
}

export async function match(table, title, queries, run) {
  if (!queries) return null;
  const [read, asked] = [await digests(table, run), await once(queries, "keys", () => inBatches(queries, run, ofTexts))];
  const pages = titled(table, 0, title);
  const body = { urls: pages.map(([url]) => url), titles: pages.map(([, title]) => title), queries: queries.rows.map(([query]) => query) };
  const { results, competing } = await once(await once(queries, table, () => ({ done: new Map() })), title, () => run.follow("Matching", "match", body));
  const [byUrl, contested] = [new Map(pages.map(([url], at) => [url, read[at].keys])), new Set(competing)];
  const found = results.map(({ matches: [best, ...others], intent, nearest, topic }, at) => ({
    cells: [best?.url ?? "", best?.score ?? null, t(intent ?? ""), best?.corrected.join("\n") ?? "", others.map(({ url }) => url).join("\n"), topic ?? "", nearest?.url ?? ""],
    terms: [best ? [1, t("answered")] : [0, t("no page answers it")], ...(topic ? [[topic, t("no page on {}", topic)]] : [])],
    gap: best ? null : (topic ?? ""),
    isContested: contested.has(at),
  }));
  const keys = results.map(({ matches }, at) => ({ keys: `${asked[at].keys} ${byUrl.get(matches[0]?.url) ?? ""}` }));
  const old = oldPages(queries);
  const request = async (format) => {
    const { results, live } = await post("migration", { old, new: pages });
    return ["map", { results, live, format }];
  };
  return view(queries, ["Query", "Best URL", "Score", "Intent", "Corrected", "Other URLs", "Missing topic", "Nearest page"], found, keys, { title: "Matches", unit: "queries" }, {
    map: old && { label: "Download the map", request },
    groups: [ALL, ["Unanswered", (row) => row.gap !== null], ["Pages compete", (row) => row.isContested]],
    order: (shown, weights) => weights && shown.sort((a, b) => weights[b.at] - weights[a.at]),
  });
}

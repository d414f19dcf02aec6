// What can be done with a list. A job gives a view: columns, rows with their search keys, a chart and downloads.

import { post } from "./shared.js";

const BATCH_URLS = 1000;
const BATCH_CHARACTERS = 150_000;
const LONGEST_URL = 16_385; // enough for the server to refuse it

async function inBatches(route, options, table, { signal, report }) {
  const results = [];
  while (results.length < table.rows.length) {
    report("Reading URLs", results.length, table.rows.length);
    const urls = [];
    for (let at = results.length, size = 0; at < table.rows.length && urls.length < BATCH_URLS && size < BATCH_CHARACTERS; at++) {
      urls.push(table.rows[at][0].slice(0, LONGEST_URL));
      size += urls.at(-1).length;
    }
    results.push(...(await post(route, { urls, ...options }, signal)).results);
  }
  return results.map((result, at) => (at in table.errors ? { error: table.errors[at] } : result));
}

// A table keeps what was worked out for it, so that going back to a job is free.
async function once(table, key, work) {
  if (!table.done.has(key)) table.done.set(key, await work());
  return table.done.get(key);
}

const digests = (table, run) => once(table, "digest", () => inBatches("digest", {}, table, run));

// The table's own columns follow the job's. Each of `found` has `cells`, and `terms` to count as [identity, label].
function view(table, first, names, found, keys, chart, downloads = []) {
  const rows = table.rows.map(([own, ...others], at) => ({
    cells: [own, ...found[at].cells, ...others],
    keys: keys[at]?.keys ?? "",
    terms: found[at].terms ?? [],
    at,
  }));
  const numbers = Object.fromEntries(Object.entries(table.numbers).map(([place, values]) => [Number(place) + names.length, values]));
  return { columns: [first, ...names, ...table.columns.slice(1)], rows, numbers, chart, downloads, table };
}

export async function keywords(table, run) {
  const read = await digests(table, run);
  const found = read.map(({ error, keywords, confidence, terms }) => ({
    cells: [error ? `error: ${error}` : keywords.join(" "), confidence ?? null],
    terms,
  }));
  return view(table, "URL", ["Keywords", "Confidence"], found, read, { title: "Top keywords", unit: "URLs" });
}

export async function categories(table, model, run) {
  const verdicts = await once(table, `classify ${model}`, () => inBatches("classify", { model }, table, run));
  const found = verdicts.map(({ error, category, scores = {}, flags = [], evidence = [] }) => ({
    cells: [error ? `error: ${error}` : (category ?? ""), scores[category] ?? null, flags.join(", "), evidence.join(", ")],
    terms: [category ?? "no answer", ...flags.map((flag) => `flagged ${flag}`)].map((name) => [name, name]),
  }));
  return view(table, "URL", ["Category", "Score", "Flags", "Evidence"], found, await digests(table, run), { title: "Categories", unit: "URLs" });
}

export async function audit(table, title, weight, run) {
  if (title === "") throw new Error(table.columns.length > 1 ? "Choose the column that has the pages' titles." : "An audit needs a column of titles, and this list has none.");
  const read = await digests(table, run);
  run.report("Comparing slugs with titles");
  const rows = table.rows.map((row) => [row[0], row[title], row[table.meta] ?? ""]);
  const { results } = await once(table, `audit ${title}`, () => post("audit", { rows }, run.signal));
  const found = results.map(({ error, findings, suggested_slug }) => ({
    cells: [error ? `error: ${error}` : findings.map(({ kind, detail }) => `${kind}: ${detail}`).join("; "), suggested_slug ?? ""],
    terms: (findings.length ? findings.map(({ kind }) => kind) : ["no finding"]).map((kind) => [kind, kind]),
  }));
  const report = (format) => () => {
    const place = weight();
    return { results, format, source: table.name, weights: table.numbers[place] ?? [], weight_name: table.columns[place] ?? "" };
  };
  const downloads = [
    { label: "Report page", name: "audit-report.html", route: "report", body: report("html") },
    { label: "Report workbook", name: "audit-report.xlsx", route: "report", body: report("xlsx") },
  ];
  const made = view(table, "URL", ["Findings", "Suggested slug"], found, read, { title: "Findings", unit: "URLs" }, downloads);
  made.rows.sort((a, b) => !a.cells[1] - !b.cells[1]);
  return made;
}

export async function match(table, queries, run) {
  if (!queries) return null;
  const read = await digests(table, run);
  run.report("Matching");
  const urls = table.rows.map(([url]) => url);
  const { results } = await once(queries, table, () => post("match", { urls, queries: queries.rows.map(([query]) => query) }, run.signal));
  const found = results.map(({ matches: [best, ...others] }) => ({
    cells: [best?.url ?? "", best?.score ?? null, others.map(({ url }) => url).join(" ")],
    terms: [best ? [1, "answered"] : [0, "no page answers it"]],
  }));
  const byUrl = new Map(urls.map((url, at) => [url, read[at]]));
  const pairs = results.map(({ query, matches }) => [query, matches[0]?.url ?? null]);
  const downloads = (pairs.every(([query]) => query.includes("/")) ? ["nginx", "apache"] : []).map((server) => ({
    label: `Redirects for ${server}`,
    name: `redirects-${server}.conf`,
    route: "redirects",
    body: () => ({ pairs, live: urls, server }),
  }));
  const keys = pairs.map(([, url]) => byUrl.get(url));
  return view(queries, "Query", ["Best URL", "Score", "Other URLs"], found, keys, { title: "Matches", unit: "queries" }, downloads);
}

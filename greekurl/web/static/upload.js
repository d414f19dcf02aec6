// A list that is pasted, chosen or dropped, read into a table by the server.

import { t } from "./language.js";
import { byId, number, offer, post } from "./shared.js";

const LARGEST_FILE = 50 * 2 ** 20;

// A file that is dropped on `zone` is this upload's, if it `isOpen`.
export function upload({ zone, text, prefix, holds, isOpen = () => true }, onChange) {
  const [area, picker, column, encoding, pattern] = [text, ...["file", "column", "encoding", "pattern"].map((name) => prefix + name)].map(byId);
  let file = null;
  let chosen = "";
  let table = null;

  function changed() {
    table = null;
    onChange();
  }

  // A column, an encoding and a pattern belong to one file, so a new one starts without them.
  function take(next) {
    file = next ?? null;
    chosen = encoding.value = "";
    column.parentElement.hidden = true;
    if (pattern) [pattern.value, pattern.parentElement.hidden] = ["", true];
    (file ? area : picker).value = "";
    changed();
  }

  function offerColumns(names, isUnclear) {
    const named = names.map((name) => [name, /^\d+$/.test(name) ? t("column {}", name) : name]);
    offer(column, isUnclear ? [["", t("choose one")], ...named] : named);
    column.parentElement.hidden = names.length < 2;
  }

  area.addEventListener("input", () => take(null));
  picker.addEventListener("change", () => take(picker.files[0]));
  for (const control of [encoding, pattern]) control?.addEventListener("change", changed);
  column.addEventListener("change", () => {
    chosen = column.value;
    changed();
  });
  byId(zone).addEventListener("dragover", (event) => event.preventDefault());
  byId(zone).addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length || !isOpen(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    picker.files = event.dataTransfer.files;
    take(picker.files[0]);
  });

  // Gives the same table until the input changes, or null if there is none.
  return async (signal) => {
    if (table || !(file || area.value.trim())) return table;
    const content = file ?? new Blob([area.value]);
    const name = file?.name ?? t("the pasted list");
    if (content.size > LARGEST_FILE) throw new Error(t("{} is over the limit of 50 MB; use the command line", name));
    await content.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error(t("{} has changed or moved; choose it again", name));
    });
    const query = new URLSearchParams({ name, holds, column: chosen, encoding: file ? encoding.value : "", pattern: pattern?.value.trim() ?? "" });
    try {
      const read = await post(`table?${query}`, content, signal);
      signal.throwIfAborted();
      offerColumns(read.columns, false);
      if (read.is_guessed) pattern.parentElement.hidden = false;
      return (table = { ...read, name, done: new Map() });
    } catch (error) {
      if (error.columns?.length) offerColumns(error.columns, true);
      throw error;
    }
  };
}

// Only the pages that answer. The table that this gives has results of its own.
export function livePages(table) {
  if (!table.dead?.length) return table;
  const dead = new Set(table.dead);
  const kept = (values) => values.filter((_, at) => !dead.has(at));
  const numbers = Object.fromEntries(Object.entries(table.numbers).map(([place, values]) => [place, kept(values)]));
  const errors = Object.fromEntries(kept([...table.rows.keys()]).flatMap((was, at) => (was in table.errors ? [[at, table.errors[was]]] : [])));
  return (table.live ??= { ...table, rows: kept(table.rows), numbers, errors, dead: [], done: new Map() });
}

export const deadNote = ({ dead }) => (dead?.length ? [t("{} pages do not answer or are not published, and are left out.", number(dead.length))] : []);

// No rule is written from a guessed path.
export function checkRealUrls(table) {
  if (table.is_guessed) throw new Error(t("{} has slugs and no URLs. Give the shop's URL pattern.", table.name));
}

// What the panels share. Users' text only ever becomes text nodes, never markup.

import { language, t } from "./language.js";
import { FOLDS } from "./package.js";

const PAUSE_MS = 90;
const SVG_TAGS = new Set(["svg", "g", "path", "text", "title"]);

export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString(language(), { maximumFractionDigits: 2 });
export const fold = (text) => Array.from(text.normalize().toLowerCase(), (letter) => FOLDS[letter] ?? letter).join("");
export const percent = (share) => `${Math.round(100 * share)}%`;

export function element(tag, attributes, ...children) {
  const made = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function bar(tag, label, share, figure) {
  const fill = element("i", { class: share < 0 ? "below" : "" });
  fill.style.width = `${100 * Math.abs(share)}%`;
  return element(tag, { class: "bar" }, element("span", {}, ...[label].flat()), fill, element("small", {}, figure));
}

export function button(attributes, onClick, ...children) {
  const made = element("button", attributes, ...children);
  made.addEventListener("click", onClick);
  return made;
}

// Escaped letters are shown as the letters that they stand for.
export const readable = (text) =>
  text.replace(/(?:%[89a-f][0-9a-f])+/gi, (escapes) => {
    try {
      return decodeURI(escapes);
    } catch {
      return escapes;
    }
  });

export function offer(select, options, chosen) {
  select.replaceChildren(...options.map(([value, text]) => element("option", { value }, text)));
  select.value = chosen ?? options[0]?.[0];
}

// A refusal is thrown as an error with the answer's fields.
export async function send(route, body, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const request = body === undefined ? {} : { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { ...request, signal }).catch(() => {
    throw new Error(t("The server is not answering. Is greekurl serve still running?"));
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: t("The server failed, with status {}.", response.status) }));
  throw Object.assign(new Error(answer.error), answer);
}

export const post = async (route, body, signal) => (await send(route, body, signal)).json();

// Returns a function that runs `show` after a pause, cancelling the run before. `show` says whether it has a result.
export function refresher(panel, show) {
  let running = new AbortController();
  return async () => {
    running.abort();
    const { signal } = (running = new AbortController());
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    let shown = false;
    let problem = "";
    try {
      shown = !signal.aborted && (await show(signal));
    } catch (error) {
      problem = error.message;
    }
    if (signal.aborted) return;
    byId(`${panel}-result`).hidden = !shown;
    byId(`${panel}-error`).textContent = problem;
  };
}

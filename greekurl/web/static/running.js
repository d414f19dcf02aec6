// A panel's long work: its progress, its Stop button, its errors and its downloads.

import { t } from "./language.js";
import { MAP_FORMATS } from "./package.js";
import { button, byId, element, number, offer, percent, post, send } from "./shared.js";

const PAUSE_MS = 150;
const POLL_MS = 400;
const MAP_FILES = { nginx: "redirects-nginx.conf", apache: "redirects-apache.conf", htaccess: "htaccess.txt", _redirects: "_redirects" };

export const mapFile = (format) => MAP_FILES[format] ?? `redirects-${format}.csv`;

export function formatChoice() {
  const select = element("select", { "aria-label": t("Format") });
  offer(select, MAP_FORMATS.map((name) => [name, name]));
  return select;
}

export function runner(panel, prefix) {
  const [line, progress, doing] = ["running", "progress", "doing"].map((name) => byId(prefix + name));
  const complain = (message) => (byId(`${panel}-error`).textContent = message);
  let running = new AbortController();

  function report(what, share, figure) {
    line.hidden = false;
    doing.textContent = share === undefined ? `${t(what)}…` : `${t(what)}: ${figure ?? percent(share)}`;
    if (share === undefined) progress.removeAttribute("value");
    else progress.value = share;
  }

  // Posts a whole list, and asks how far it has come until the answer is here.
  async function followed(what, route, body, signal) {
    const run = Math.random().toString(36).slice(2);
    let isOver = false;
    const show = ({ done, steps }) => isOver || !steps || report(what, Math.min(1, done / steps));
    const polling = setInterval(() => post(`progress?run=${run}`, undefined, signal).then(show, () => {}), POLL_MS);
    report(what);
    try {
      return await post(`${route}?run=${run}`, body, signal);
    } finally {
      isOver = true;
      clearInterval(polling);
    }
  }

  // Runs `work` after a pause, in place of whatever was running.
  async function start(work) {
    running.abort();
    const { signal } = (running = new AbortController());
    complain("");
    byId(`${panel}-saved`).textContent = "";
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    try {
      signal.throwIfAborted();
      await work({ signal, report, follow: (what, route, body) => followed(what, route, body, signal) });
    } catch (error) {
      if (!signal.aborted) complain(error.message);
    }
    if (!signal.aborted) line.hidden = true;
  }

  function account({ headers }) {
    const [rules, left] = ["Rules", "Left-Out"].map((name) => Number(headers.get(name)));
    const lost = left ? t(" {} got no rule, such as {}", number(left), decodeURIComponent(headers.get("First-Left-Out"))) : "";
    const note = headers.has("First-Note") ? ` (${decodeURIComponent(headers.get("First-Note"))})` : "";
    return headers.has("Rules") ? t("Rules in the map: {}.", number(rules)) + lost + note : "";
  }

  // `request` gives the file's name, the route and the body.
  function download(label, request) {
    const made = button({ class: "action" }, async () => {
      made.setAttribute("aria-busy", true);
      complain("");
      try {
        const [name, route, body] = await request();
        const response = await send(route, body);
        const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
        element("a", { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
        byId(`${panel}-saved`).textContent = account(response);
      } catch (error) {
        complain(error.message);
      }
      made.removeAttribute("aria-busy");
    }, t(label));
    return made;
  }

  byId(`${prefix}stop`).addEventListener("click", () => {
    running.abort();
    line.hidden = true;
    complain(t("Stopped. Choose a job or a file to start again."));
  });
  return { start, download, complain };
}

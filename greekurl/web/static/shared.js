// What the three panels share. Users' text only ever becomes text nodes, never markup.

const PAUSE_MS = 90;
const SVG_TAGS = new Set(["svg", "g", "path", "text", "title"]);

export const byId = (id) => document.getElementById(id);
export const percent = (share) => `${Math.round(100 * share)}%`;

export function element(tag, attributes, ...children) {
  const made = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function bar(tag, label, share, figure) {
  const fill = element("i", {});
  fill.style.width = `${100 * share}%`;
  return element(tag, { class: "bar" }, element("span", {}, label), fill, element("small", {}, figure));
}

export async function post(route, body, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body: isFile ? body : JSON.stringify(body), signal });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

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
      problem = error instanceof TypeError ? "The server is not answering. Is greekurl serve still running?" : error.message;
    }
    if (signal.aborted) return;
    byId(`${panel}-result`).hidden = !shown;
    byId(`${panel}-error`).textContent = problem;
  };
}

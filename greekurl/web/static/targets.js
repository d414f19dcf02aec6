// The new site's pages, as targets that a reviewer searches for and types.

import { fold, readable } from "./shared.js";

const MOST_OFFERED = 12;
const WHOLE_URL = /^https?:\/\/[^\s/]+\.\p{L}[\p{L}\d-]+(:\d+)?([/?#]\S*)?$/iu;
const hostOf = (url) => (/^(?:https?:\/\/)?(?:[^/@]*@)?(?:www\.)?([^/?#]*)/i.exec(url)[1] ?? "").toLowerCase();
const pathOf = (url) => readable(url.replace(/^(?:https?:\/\/)?[^/?#]*/i, "").split("#")[0]) || "/";

// `pages` are rows of a URL and its title. If they have no host, the new site is on the old one's.
export function targets(pages, oldUrls) {
  const listed = new Set(pages.map(([url]) => url));
  const hosts = new Set([...listed].map(hostOf));
  if (hosts.has("")) for (const url of oldUrls) hosts.add(hostOf(url));
  const byAddress = new Map([...listed].reverse().flatMap((url) => [[pathOf(url), url], [hostOf(url) + pathOf(url), url]]));
  let texts = null;
  return {
    has: (url) => listed.has(url),
    // The decision to send a page to what was typed, or null if that is no target.
    decision(typed) {
      if (/^[?#]/.test(typed)) return null;
      const host = hostOf(typed);
      const url = listed.has(typed) ? typed : (byAddress.get(host + pathOf(typed)) ?? (hosts.has("") && hosts.has(host) && byAddress.get(pathOf(typed))));
      if (url) return { status: "sure", url, isListed: true };
      return WHOLE_URL.test(typed) && !hosts.has(host) ? { status: "sure", url: typed, isListed: false } : null;
    },
    search(typed) {
      const words = fold(typed).split(/\s+/);
      texts ??= pages.map(([url, title]) => fold(`${readable(url)} ${title}`));
      return pages.filter((_, at) => words.every((word) => texts[at].includes(word))).slice(0, MOST_OFFERED);
    },
  };
}

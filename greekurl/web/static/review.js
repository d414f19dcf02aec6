// The rows of a migration as cards, each decided by a click or a key.

import { said, t } from "./language.js";
import { pager } from "./pager.js";
import { button, byId, element, number, percent, readable } from "./shared.js";

const PAGE_ROWS = 50;

// `decide(at, url)` takes null for no redirect, and undefined to undo. `chosen(at)` gives the same.
export function review(decide, chosen) {
  let rows = [];
  const choices = ({ proposal }) => [...(proposal.new ? [{ url: proposal.new, score: proposal.score }] : []), ...proposal.alternatives];

  function settle(card, url) {
    const place = pages.placeOf(card);
    decide(rows[place].at, url);
    card.replaceWith(draw(rows[place]));
    pages.go(url === undefined ? place : Math.min(place + 1, rows.length - 1));
  }

  function onKey(event, card, row) {
    if (event.target !== card || event.ctrlKey || event.metaKey || event.altKey) return;
    const choose = (place) => choices(row)[place] && settle(card, choices(row)[place].url);
    // By the key's place, so that the Greek layout works too.
    const action = {
      ArrowDown: () => pages.go(pages.placeOf(card) + 1),
      ArrowUp: () => pages.go(pages.placeOf(card) - 1),
      Enter: () => row.proposal.new && choose(0),
      KeyN: () => settle(card, null),
      KeyU: () => settle(card, undefined),
      KeyE: () => card.querySelector("input").focus(),
    }[event.key === "Enter" ? "Enter" : event.code];
    if (!action && !/^[1-4]$/.test(event.key)) return;
    event.preventDefault();
    if (action) action();
    else choose(event.key - 1);
  }

  function draw(row) {
    const { at, weight, proposal } = row;
    const decided = chosen(at);
    const current = decided === undefined && proposal.status === "sure" ? proposal.new : decided;
    const option = (url, kind, ...label) => button({ class: kind, tabindex: -1, "aria-pressed": current === url }, () => settle(card, url), ...label);
    const other = element("input", { type: "url", tabindex: -1, "aria-label": t("Another URL"), placeholder: t("Another URL") });
    if (decided && !choices(row).some(({ url }) => url === decided)) other.value = decided;
    const status = t(decided === undefined ? proposal.status : decided ? "accepted" : "refused");
    const facts = [status, said(proposal.reason), ...(weight === undefined ? [] : [number(weight)])];
    const card = element("div", { class: "card", tabindex: 0, role: "group" }, element("b", {}, readable(proposal.old)), element("p", { class: "note" }, facts.join(" · ")));
    if (proposal.status !== "live") {
      card.append(
        ...choices(row).map(({ url, score }, place) => option(url, "choice", `${place + 1}. ${readable(url)} `, element("small", {}, percent(score)))),
        element("p", { class: "controls" }, option(null, "", t("No redirect")), other),
      );
    }
    other.addEventListener("keydown", ({ key }) => (key === "Enter" && other.value.trim() ? settle(card, other.value.trim()) : key === "Escape" && card.focus()));
    card.addEventListener("keydown", (event) => (proposal.status !== "live" || event.key.startsWith("Arrow")) && onKey(event, card, row));
    return card;
  }

  const pages = pager("move-", byId("doubts"), PAGE_ROWS, draw);
  return (shown, all) => pages.fill((rows = shown), all);
}

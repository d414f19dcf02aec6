// The old pages of a migration as cards, each decided by a tap or a key.

import { said, t } from "./language.js";
import { pager } from "./pager.js";
import { button, byId, element, number, percent, readable } from "./shared.js";

const PAGE_ROWS = 50;
const DOUBLE_TAP_MS = 500;
const LABELS = { sure: "accepted", none: "refused", gone: "gone" };

// `decide(page, decision)` takes undefined to undo, and `decisionOf(page)` gives the same. `site()` gives the targets.
export function review(decide, decisionOf, site) {
  let rows = [];
  let lastTap = { at: -Infinity, x: 0, y: 0 };
  const choices = ({ proposal }) => [...(proposal.new ? [{ url: proposal.new, score: proposal.score }] : []), ...proposal.alternatives];
  const sendTo = (url) => ({ status: "sure", url, isListed: true });

  // The card is changed in place, so that a tap or a Tab that is under way keeps its target.
  function settle(card, decision, movesOn) {
    const place = pages.placeOf(card);
    decide(rows[place].page, decision);
    card.update();
    if (movesOn) pages.go(Math.min(place + 1, rows.length - 1));
  }

  // A second tap on the same spot belongs to the first, whatever has moved under the finger.
  function isSecondTap({ timeStamp: at, clientX: x, clientY: y, detail }) {
    const before = lastTap;
    lastTap = { at, x, y };
    return detail > 0 && at - before.at < DOUBLE_TAP_MS && Math.hypot(x - before.x, y - before.y) < 20;
  }

  function onKey(event, card, row) {
    if (event.target !== card || event.ctrlKey || event.metaKey || event.altKey) return;
    const choose = (place) => choices(row)[place] && settle(card, sendTo(choices(row)[place].url), true);
    // By the key's place, so that the Greek layout works too.
    const action = {
      ArrowDown: () => pages.go(pages.placeOf(card) + 1),
      ArrowUp: () => pages.go(pages.placeOf(card) - 1),
      Enter: () => row.proposal.new && choose(0),
      KeyN: () => settle(card, { status: "none" }, true),
      KeyG: () => settle(card, { status: "gone" }, true),
      KeyU: () => settle(card, undefined, false),
      KeyE: () => card.querySelector("input").focus(),
    }[event.key === "Enter" ? "Enter" : event.code];
    if (!action && !/^[1-4]$/.test(event.key)) return;
    event.preventDefault();
    if (action) action();
    else choose(event.key - 1);
  }

  function otherUrl(card, problem) {
    const input = element("input", { list: "new-pages", tabindex: -1, spellcheck: false, autocapitalize: "off", "aria-label": t("Another URL"), placeholder: t("Another URL") });
    function save(movesOn) {
      const decision = input.value.trim() && site().decision(input.value.trim());
      problem.textContent = decision === null ? t("That is not a page of the new site, nor a whole URL on another host.") : "";
      input.setAttribute("aria-invalid", decision === null);
      if (decision) settle(card, decision, movesOn);
    }
    input.addEventListener("input", () => {
      const found = site().search(input.value.trim());
      byId("new-pages").replaceChildren(...found.map(([url, title]) => element("option", { value: readable(url) }, title)));
    });
    input.addEventListener("change", () => save(false));
    input.addEventListener("keydown", ({ key }) => (key === "Enter" ? save(true) : key === "Escape" && card.focus()));
    return input;
  }

  function draw(row) {
    const { page, weight, proposal } = row;
    const [facts, problem] = [element("p", { class: "note" }), element("p", { class: "error", role: "alert" })];
    const card = element("div", { class: "card", tabindex: 0, role: "group" }, element("b", {}, readable(proposal.old)), facts);
    const option = (decision, kind, ...label) => {
      const made = button({ class: kind, tabindex: -1 }, (event) => isSecondTap(event) || (settle(card, decision, false), card.focus({ preventScroll: true })), ...label);
      return Object.assign(made, { decision });
    };
    const offered = choices(row).map(({ url, score }, place) => option(sendTo(url), "choice", `${place + 1}. ${readable(url)} `, element("small", {}, percent(score))));
    const others = [option({ status: "none" }, "", t("No redirect")), option({ status: "gone" }, "", t("Gone"))];
    const [undo, other] = [option(undefined, "", t("Undo")), otherUrl(card, problem)];
    if (proposal.status !== "live") card.append(...offered, element("p", { class: "controls" }, ...others, undo, other), problem);
    card.update = () => {
      const decided = decisionOf(page);
      const current = decided ?? (proposal.status === "sure" ? sendTo(proposal.new) : {});
      facts.textContent = [t(decided ? LABELS[decided.status] : proposal.status), said(proposal.reason), ...(weight === undefined ? [] : [number(weight)])].join(" · ");
      for (const each of [...offered, ...others]) each.setAttribute("aria-pressed", each.decision.status === current.status && each.decision.url === current.url);
      undo.disabled = !decided;
      other.value = decided?.url && !choices(row).some(({ url }) => url === decided.url) ? readable(decided.url) : "";
    };
    card.update();
    card.addEventListener("keydown", (event) => (proposal.status !== "live" || event.key.startsWith("Arrow")) && onKey(event, card, row));
    return card;
  }

  const pages = pager("move-", byId("doubts"), PAGE_ROWS, draw);
  return {
    fill: (shown, all) => pages.fill((rows = shown), all),
    update: () => [...byId("doubts").children].forEach((card) => card.update()),
  };
}

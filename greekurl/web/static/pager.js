// Previous and Next, over rows that are drawn a page at a time.

import { t } from "./language.js";
import { byId, number } from "./shared.js";

export function pager(prefix, holder, size, draw) {
  let [rows, all, first] = [[], 0, 0];

  function show(start) {
    first = start;
    const page = rows.slice(first, first + size);
    holder.replaceChildren(...page.map(draw));
    const among = rows.length < all ? t(", filtered from {}", number(all)) : "";
    const count = t("{}–{} of {}", number(first + 1), number(first + page.length), number(rows.length));
    byId(`${prefix}count`).textContent = page.length ? count + among : t("No row fits the filter");
    byId(`${prefix}previous`).disabled = first === 0;
    byId(`${prefix}next`).disabled = first + size >= rows.length;
  }

  // Gives the focus to a row, on whichever page it is.
  function go(place) {
    if (place < 0 || place >= rows.length) return;
    if (place < first || place >= first + size) show(place - (place % size));
    holder.children[place - first].focus({ preventScroll: true });
    holder.children[place - first].scrollIntoView({ block: place === first ? "start" : "nearest" });
  }

  byId(`${prefix}previous`).addEventListener("click", () => go(first - size));
  byId(`${prefix}next`).addEventListener("click", () => go(first + size));
  return {
    go,
    placeOf: (child) => first + [...holder.children].indexOf(child),
    fill(shown, total) {
      [rows, all] = [shown, total];
      show(0);
    },
  };
}

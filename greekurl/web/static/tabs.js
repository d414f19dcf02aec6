// Tabs that follow the mouse and the arrow keys.

import { byId } from "./shared.js";

export function tabList(list, onSelect = () => {}) {
  const tabs = [...list.children];
  function select(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    chosen.focus();
    onSelect(chosen.id);
  }
  tabs.forEach((tab, place) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) select(tabs.at((place + step) % tabs.length));
    });
  });
}

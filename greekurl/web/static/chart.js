// The commonest terms of a view, each under its commonest label.

import { t } from "./language.js";
import { bar, byId, element, number } from "./shared.js";

const BARS = 12;

export function drawChart({ rows, chart, table }, place) {
  const weights = table.numbers[place];
  const totals = new Map();
  for (const { terms, at } of rows) {
    for (const [identity, label] of terms) {
      if (!totals.has(identity)) totals.set(identity, { sum: 0, labels: new Map() });
      const total = totals.get(identity);
      total.sum += weights ? weights[at] : 1;
      total.labels.set(label, (total.labels.get(label) ?? 0) + 1);
    }
  }
  const ranked = [...totals.values()].sort((a, b) => b.sum - a.sum);
  const commonest = (labels) => [...labels].sort((a, b) => b[1] - a[1])[0][0];
  const bars = ranked.map(({ sum, labels }) => [commonest(labels), sum]).filter(([label], rank) => rank < BARS || label.startsWith("⚑"));
  const longest = Math.max(...bars.map(([, sum]) => Math.abs(sum))) || 1;
  byId("chart-title").replaceChildren(t(chart.title), element("small", {}, " ", weights ? t("by {}", table.columns[place]) : t(`by number of ${chart.unit}`)));
  byId("chart").replaceChildren(...bars.map(([label, sum]) => bar("div", label, sum / longest, number(sum))));
}

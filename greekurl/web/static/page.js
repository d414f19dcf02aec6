import { t } from "./language.js";
import { bar, byId, post, refresher } from "./shared.js";

const refresh = refresher("page", async (signal) => {
  const html = byId("html").value;
  if (!html.trim()) return false;
  const { phrases, confidence } = await post("phrases", { html }, signal);
  const picked = new Set();
  const buttons = phrases.map(({ text, score }) => {
    const button = bar("button", text, score / phrases[0].score, score.toFixed(0));
    button.setAttribute("aria-pressed", false);
    button.addEventListener("click", () => {
      if (!picked.delete(text)) picked.add(text);
      button.setAttribute("aria-pressed", picked.has(text));
      byId("picked").value = [...picked].join(", ");
    });
    return button;
  });
  byId("phrases").replaceChildren(...buttons);
  byId("picked").value = "";
  byId("page-confidence").textContent = phrases.length ? t("confidence {}", confidence.toFixed(2)) : t("none found");
  return true;
});

byId("html").addEventListener("input", refresh);
addEventListener("translated", refresh);

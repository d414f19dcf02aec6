import { t } from "./language.js";
import { drawLattice } from "./lattice.js";
import { bar, byId, element, percent, post, refresher } from "./shared.js";

const SURE = 0.8;

// Offsets count code points, so the URL is handled as an array of them.
function showWords(letters, words) {
  const pieces = [];
  let done = 0;
  const skipTo = (end) => end > done && pieces.push(element("code", {}, letters.slice(done, end).join("")));
  for (const word of words) {
    skipTo(word.start);
    const kind = [word.guessed && "guessed", word.kind !== "word" && word.kind].filter(Boolean).map((each) => t(each)).join(" ");
    pieces.push(
      element(
        "span",
        { class: word.confidence < SURE ? "word unsure" : "word", title: word.expansion ?? t("lemma: {}", word.lemma) },
        element("code", {}, letters.slice(word.start, word.end).join("")),
        element("b", { lang: word.lang }, word.text),
        element("small", {}, `${percent(word.confidence)} ${kind}`),
      ),
    );
    done = word.end;
  }
  skipTo(letters.length);
  byId("words").replaceChildren(...pieces);
}

// The words that the best reading does not have are marked.
function readingLabel(words, best) {
  const isShared = (word) => best.some((other) => other.text === word.text && other.start === word.start);
  return words.flatMap((word) => [" ", isShared(word) ? word.text : element("mark", {}, word.text)]).slice(1);
}

function showReadings({ url, readings, tokens, keywords }) {
  const letters = [...url];
  const buttons = readings.map(({ words, probability }) => bar("button", readingLabel(words, readings[0].words), probability, percent(probability)));
  async function choose(chosen) {
    buttons.forEach((button, place) => button.setAttribute("aria-pressed", place === chosen));
    showWords(letters, readings[chosen].words);
    byId("lattice").replaceChildren(...drawLattice(letters, tokens, readings[chosen].words));
    byId("pin").hidden = byId("no-pin").hidden = true;
    const pinned = chosen ? await post("pin", { url, reading: chosen }) : { keywords, lines: [] };
    if (!buttons[chosen].isConnected || buttons[chosen].getAttribute("aria-pressed") !== "true") return;
    byId("keywords").textContent = pinned.keywords.join(", ") || t("none");
    byId("pin-line").value = pinned.lines.join("\n");
    byId("pin").hidden = !pinned.lines.length;
    byId("no-pin").hidden = !chosen || pinned.lines.length > 0;
  }
  const complain = (error) => (byId("one-error").textContent = error.message);
  buttons.forEach((button, place) => button.addEventListener("click", () => choose(place).catch(complain)));
  byId("readings").replaceChildren(...buttons);
  choose(0);
}

function verdictView(heading, { category, subcategory, place, region, abstained, scores, evidence, flags, sensitive }) {
  const marks = [...flags, ...sensitive].map((name) => t(name));
  const likeliest = category ? Object.entries(scores).slice(0, 2) : [];
  return [
    element("small", {}, category ? t("{}, from {}", t(heading), evidence.join(", ")) : `${t(heading)}: ${t(abstained)}`),
    ...likeliest.map(([name, score]) => bar("div", t(name), score, percent(score))),
    element("p", {}, [t(subcategory ?? ""), ...new Set([place, region])].filter(Boolean).join(" · ")),
    element("p", { class: "error" }, marks.length ? t("Flagged: {}", marks.join(", ")) : ""),
  ];
}

const refresh = refresher("one", async (signal) => {
  const url = byId("url").value.trim() ? byId("url").value : byId("url").placeholder;
  const verdict = async (model) => (await post("classify", { urls: [url], model }, signal)).results[0];
  const [story, site, page] = await Promise.all([post("inspect", { url }, signal), verdict("sites"), verdict("content")]);
  const hasPath = story.parts.some(([name]) => name === "path" || name === "document");
  showReadings(story);
  byId("language").textContent = t("({} likely to be a Greek URL)", percent(story.greek_probability));
  byId("category").replaceChildren(...verdictView("Site", site), ...(hasPath ? verdictView("Page", page) : []));
  return true;
});

byId("url").addEventListener("input", refresh);
addEventListener("translated", refresh);
refresh();

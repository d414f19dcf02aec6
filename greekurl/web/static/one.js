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
    const kind = [word.guessed && "guessed", word.kind !== "word" && word.kind].filter(Boolean).join(" ");
    pieces.push(
      element(
        "span",
        { class: word.confidence < SURE ? "word unsure" : "word", title: word.expansion ?? `lemma: ${word.lemma}` },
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

// One line for each run of touching words that the best reading does not have.
function lexiconLines(letters, words, best) {
  const runs = [];
  for (const word of words.filter(({ kind }) => kind !== "number")) {
    if (runs.at(-1)?.at(-1).end >= word.start) runs.at(-1).push(word);
    else runs.push([word]);
  }
  const isNew = (word) => !best.some((other) => other.text === word.text && other.start === word.start);
  return runs
    .filter((run) => run.some(isNew))
    .map((run) => {
      const latin = letters.slice(run[0].start, run.at(-1).end).join("").toLowerCase();
      const reading = run.map(({ text }) => text).join(" ");
      return /^[a-z0-9]+$/.test(latin) ? `${latin} = ${reading}` : reading;
    });
}

function showReadings(letters, readings) {
  const buttons = readings.map(({ words, probability }) => bar("button", words.map(({ text }) => text).join(" "), probability, percent(probability)));
  const choose = (chosen) => {
    buttons.forEach((button, place) => button.setAttribute("aria-pressed", place === chosen));
    showWords(letters, readings[chosen].words);
    byId("pin-line").value = lexiconLines(letters, readings[chosen].words, readings[0].words).join("\n");
    byId("pin").hidden = !byId("pin-line").value;
  };
  buttons.forEach((button, place) => button.addEventListener("click", () => choose(place)));
  byId("readings").replaceChildren(...buttons);
  choose(0);
}

function verdictView(heading, { category, scores, evidence }) {
  const likeliest = category ? Object.entries(scores).slice(0, 2) : [];
  return [
    element("small", {}, category ? `${heading}, from ${evidence.join(", ")}` : `${heading}: too little evidence`),
    ...likeliest.map(([name, score]) => bar("div", name, score, percent(score))),
    element("p", {}),
  ];
}

const refresh = refresher("one", async (signal) => {
  const url = byId("url").value;
  if (!url.trim()) return false;
  const verdict = async (model) => (await post("classify", { urls: [url], model }, signal)).results[0];
  const [story, site, page] = await Promise.all([post("inspect", { url }, signal), verdict("sites"), verdict("pages")]);
  const hasPath = story.parts.some(([name]) => name === "path" || name === "document");
  showReadings([...story.url], story.readings);
  byId("keywords").textContent = story.keywords.join(", ") || "none";
  byId("language").textContent = `(${percent(story.greek_probability)} likely to be a Greek URL)`;
  byId("category").replaceChildren(...verdictView("Site", site), ...(hasPath ? verdictView("Page", page) : []));
  byId("lattice").replaceChildren(drawLattice([...story.url], story.tokens));
  return true;
});

byId("url").addEventListener("input", refresh);
refresh();

// The page in English or in Greek. Its English text is the key to the Greek.

import { GREEK } from "./greek.js";
import { GREEK_KINDS, GREEK_PHRASES } from "./package.js";

const ATTRIBUTES = ["aria-label", "placeholder"];
const PHRASES = Object.entries(GREEK_PHRASES).map(([english, greek]) => [new RegExp(english, "g"), greek.replaceAll("\\", "$")]);
const KINDS = new Map(Object.entries(GREEK_KINDS));
const switcher = document.getElementById("language-switch");
let chosen = localStorage.getItem("language") ?? (navigator.language.startsWith("el") ? "el" : "en");

export const language = () => chosen;

// Each {} takes the next value.
export const t = (english, ...values) => ((chosen === "el" && (GREEK.get(english) ?? KINDS.get(english))) || english).replaceAll("{}", () => values.shift());

// A finding or a reason, as the server words it.
export const said = (english) => (chosen === "el" ? PHRASES.reduce((text, [phrase, greek]) => text.replace(phrase, greek), english) : english);

// This runs before anything of the user's is on the page.
const fixed = [...document.body.querySelectorAll("*")]
  .flatMap((each) => [...each.childNodes, ...ATTRIBUTES.map((name) => each.getAttributeNode(name))])
  .filter((node) => GREEK.has(node?.nodeValue?.trim()))
  .map((node) => [node, node.nodeValue]);

function translate() {
  for (const [node, english] of fixed) node.nodeValue = english.replace(english.trim(), t(english.trim()));
  document.documentElement.lang = chosen;
  [switcher.lang, switcher.textContent] = chosen === "el" ? ["en", "English"] : ["el", "Ελληνικά"];
}

switcher.addEventListener("click", () => {
  localStorage.setItem("language", (chosen = switcher.lang));
  translate();
  dispatchEvent(new Event("translated"));
});
translate();

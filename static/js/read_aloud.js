// Reads a page aloud, one passage at a time. Only a voice that is on the device is ever used, since
// the others send the text to their maker.

const player = document.getElementById("player");
const button = (name) => player.querySelector(`[value="${name}"]`);
const WORDS = JSON.parse(player.dataset.spoken);
const speech = window.speechSynthesis;
const VOICES_WAIT_MS = 1500;
const SLOW_RATE = 0.75;

// What is said.

const PASSAGE = "p, h1, h2, h3, h4, label, legend, summary, button, tr, dl > div, blockquote, [role=img]";
const CLOSED = "details:not([open]) > :not(summary)";
// A voice must not tell the room a pupil's code or PIN.
const SECRET = "#recovery-code, #pin, .pin-input, .code-input, [type=password]";
const SILENT = `[aria-hidden=true], option, textarea *, [role=img] *, ${CLOSED}, ${SECRET}`;

const isInline = (element) => getComputedStyle(element).display === "inline";

function passageAround(element) {
  const named = element.closest(PASSAGE);
  if (named) return named;
  return isInline(element) ? passageAround(element.parentElement) : element;
}

function ownWords(element) {
  if (element.matches("[type=checkbox], [type=radio]")) return element.checked ? `${WORDS.ticked},` : "";
  if (element.matches("select")) return element.selectedOptions[0]?.text ?? "";
  if (element.matches("input:not([type=range]), textarea")) return element.value;
  if (element.matches("[role=img], button")) return element.getAttribute("aria-label") ?? "";
  if (!element.matches("td") || !element.textContent.trim()) return "";
  const heads = element.closest("table").tHead?.rows[0].cells ?? [];
  const isAligned = heads.length === element.parentElement.cells.length;
  return `, ${isAligned ? heads[element.cellIndex].textContent : ""} :`;
}

// What is in view under `root`, in reading order: each passage's element, with its text.
function passagesOf(root) {
  const passages = [];
  const say = (element, text) => {
    const around = passageAround(element);
    if (passages.at(-1)?.element === around) passages.at(-1).text += text;
    else if (text.trim()) passages.push({ element: around, text });
  };
  (function walk(element) {
    const isDrawn = element.getClientRects().length || getComputedStyle(element).display === "contents";
    if (!isDrawn || element.matches(SILENT)) return;
    const gap = isInline(element) ? "" : " ";
    say(element, gap + ownWords(element) + gap);
    for (const child of element.matches("textarea") ? [] : element.childNodes) {
      if (child instanceof Text) say(element, child.data);
      else if (child instanceof Element) walk(child);
    }
    say(element, gap);
  })(root);
  return passages.filter(({ text }) => /[\p{L}\d]/u.test(text));
}

// Voices take a thousands' space for the end of a number, and skip a true minus sign.
function spoken(text) {
  const { point, group } = numberMarks(PAGE_LANGUAGE);
  return text
    .replace(new RegExp(`(\\d)[\u202f\u00a0${group}](?=\\d{3}(?!\\d))`, "g"), "$1")
    .replace(/€(\d+(?:[.,]\d+)?)(?:([kM])\b)?/g, "$1 $2€")
    .replace(/\s+/g, " ")
    .replace(new RegExp(`(\\d)[${point}]00(?!\\d)`, "g"), "$1")
    .replace(new RegExp(`(\\d)[${point}](\\d\\d) €(?! ?/)`, "g"), "$1 € $2")
    .replace(/(\d) ?\/ ?(?=\d+(?![\d/]))(?<!\/\d+\/)/g, `$1 ${WORDS.over} `)
    .replace(/([€%]) ?\/ ?/g, `$1 ${WORDS.per} `)
    .replace(/(?<=\d )(?:pts?|min|[hjs])(?![\p{L}’'])/gu, (unit) => WORDS[unit])
    .replace(/(?<=\d)[eᵉ](?!\p{L})/gu, WORDS.nth)
    .replace(/[kM]?€|[−+±×÷=≈≥≤→%]/g, (sign) => ` ${WORDS[sign]} `)
    .replace(/ ?·/g, ",")
    .replace(/ +([ ,.])/g, "$1")
    .trim();
}

// The voice.

function localVoice(language = PAGE_LANGUAGE) {
  const fit = speech?.getVoices().filter((each) => each.localService && each.lang.startsWith(language)) ?? [];
  const home = language === PAGE_LANGUAGE ? player.dataset.locale : `${language}-${language.toUpperCase()}`;
  return fit.find((each) => each.default) ?? fit.find((each) => each.lang.replace("_", "-") === home) ?? fit[0];
}

// A browser lists its voices some time after it is first asked.
const voicesListed = new Promise((resolve) => {
  if (!speech || localVoice()) resolve();
  speech?.addEventListener("voiceschanged", () => localVoice() && resolve());
  setTimeout(resolve, VOICES_WAIT_MS);
});

let utterance = null;
let current = { element: null, text: "", index: 0 };

// Menus and help marks are heard when they are touched or reached, and not on every page.
const pagePassages = () =>
  passagesOf(document.getElementById("main")).filter(({ element }) => !element.closest("nav, .help-mark, button.visually-hidden"));

// A live page may have been redrawn since the passage began.
function positionIn(passages) {
  const same = ({ element, text }) => text === current.text && (element === current.element || !current.element?.isConnected);
  const found = passages.findIndex(same);
  return found < 0 ? current.index : found;
}

function hush() {
  utterance = null;
  speech?.cancel();
  button("play").ariaPressed = "false";
  document.querySelector(".being-read")?.classList.remove("being-read");
}

function speak(passage, then) {
  hush();
  // A story may be in another language than the page around it.
  const voice = localVoice(passage.element.closest("[lang]").lang) ?? localVoice();
  if (!voice) return close({ lacksVoice: true });
  passage.element.classList.add("being-read");
  passage.element.scrollIntoView({ block: "nearest" });
  button("play").ariaPressed = "true";
  const own = (utterance = new SpeechSynthesisUtterance(spoken(passage.text)));
  Object.assign(own, { voice, lang: voice.lang, rate: button("slow").ariaPressed === "true" ? SLOW_RATE : 1 });
  own.onend = () => own === utterance && then();
  own.onerror = () => own === utterance && hush();
  speech.speak(own);
}

// To the end of the page, from `step` passages after the current one.
function readOn(step) {
  const passages = pagePassages();
  const index = Math.max(0, positionIn(passages) + step);
  current = { element: null, text: "", ...passages[index], index: index < passages.length ? index : 0 };
  if (current.element) speak(current, () => readOn(1));
  else hush();
}

function readOnly([passage, ...rest]) {
  if (!passage) return hush();
  const index = pagePassages().findIndex(({ element }) => element === passage.element);
  if (index >= 0) current = { ...passage, index };
  speak(passage, () => readOnly(rest));
}

function close({ lacksVoice = false } = {}) {
  hush();
  if (player.contains(document.activeElement)) document.querySelector(".reader-button").focus();
  player.hidden = true;
  document.documentElement.classList.remove("listening");
  document.getElementById("no-voice").hidden = !lacksVoice;
  if (lacksVoice) document.getElementById("reader").togglePopover(true);
}

export async function listen() {
  await voicesListed;
  if (!localVoice()) return close({ lacksVoice: true });
  const index = pagePassages().findIndex(({ element }) => element.getBoundingClientRect().bottom > 0);
  document.getElementById("no-voice").hidden = true;
  document.getElementById("reader").togglePopover(false);
  document.documentElement.classList.add("listening");
  player.hidden = false;
  button("play").focus();
  current = { element: null, text: "", index: Math.max(0, index) };
  readOn(0);
}

// Its controls.

const ACTIONS = {
  previous: () => readOn(-1),
  play: () => (utterance ? hush() : readOn(0)),
  next: () => readOn(1),
  slow: () => {
    button("slow").ariaPressed = String(button("slow").ariaPressed !== "true");
    if (utterance) readOn(0);
  },
  close,
};

player.addEventListener("click", ({ target }) => ACTIONS[target.closest("button")?.value]?.());

function readAt(target) {
  if (player.hidden || !target.closest("#page, .toast")) return;
  const label = target.labels?.[0];
  const around = label ?? (target.matches("a:not(p a)") ? target : passageAround(target));
  readOnly([...passagesOf(around), ...(label && !label.contains(target) ? passagesOf(target) : [])]);
}

// A click still does its work, so a pupil hears the answer that they tick. A click between
// passages reads nothing, rather than the whole card.
document.addEventListener("click", ({ target }) => {
  if (target.closest(`${PASSAGE}, input`) || !target.querySelector(PASSAGE)) readAt(target);
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible, [tabindex='-1']")) readAt(target);
});
document.addEventListener("toggle", ({ target, newState }) => newState === "open" && target.matches(".help-text") && readAt(target), true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && !player.hidden && close());
addEventListener("pagehide", () => close());
document.addEventListener("visibilitychange", () => document.hidden && hush());

// Keeps the first result of each question in this browser, and shows the totals by skill.
// A result counts only if it came of an attempt made here, before the answer had been shown.
//
//   data-question, data-skill, data-result   on an element that reports a result
//   data-attempt                             on a button or a form that makes an attempt
//   data-progress="skill"                    on a link that shows totals, in data-count="right|tried"
//   data-resume="name"                       on such a link: that value is set to one more than tried
//   data-series, data-place                  where the student is, for a link that does not say
//   data-revisits                            beside those: a step to here may first bring back a missed skill
//   data-forget="question"                   on a button that asks, and then clears everything

import { valuesOf, withValues } from "./library.js";
import { stored } from "./storage.js";

const results = stored("forest-walk-progress");
const answersSeen = stored("forest-walk-answers-seen");
const lastPlace = stored("forest-walk-place");
const drafts = new Map(); // what has been typed and not yet checked, by question
const checked = new Map(); // and what was last checked
let attempted;
let lastNumber;

const questionIn = (root) => root.querySelector("[data-question]")?.dataset ?? {};

function record(root) {
  const { question, skill, result } = questionIn(root);
  const [seen, kept] = [result && answersSeen.load(), result && results.load()];
  const mine = Boolean(result) && attempted === question;
  root.classList.toggle("uncounted", mine && question in seen && !(question in kept));
  if (mine && !(question in seen)) results.save({ [question]: { skill, result }, ...kept });
  if (result && result !== "wrong" && !(question in seen)) answersSeen.save({ ...seen, [question]: true });
  if (result || attempted !== question) attempted = undefined;
}

function showTotals(root) {
  const meters = root.querySelectorAll("[data-progress]");
  const kept = meters.length ? Object.values(results.load()) : [];
  for (const meter of meters) {
    const tried = kept.filter(({ skill }) => skill === meter.dataset.progress);
    const totals = { tried: tried.length, right: tried.filter(({ result }) => result === "right").length };
    for (const [name, total] of Object.entries(totals)) {
      meter.style.setProperty(`--${name}`, total);
      meter.querySelector(`[data-count=${name}]`).textContent = total;
    }
    meter.setAttribute("href", withValues(meter.getAttribute("href"), [[meter.dataset.resume, tried.length + 1]]));
  }
}

function resume(player, asked) {
  const { series, place } = player.element.querySelector("[data-series]")?.dataset ?? {};
  if (!series) return;
  const last = lastPlace.load();
  const told = [...new URLSearchParams(place).keys(), "answer", "help"].some((name) => valuesOf(asked).has(name));
  if (told || last.series !== series || last.place === place) return lastPlace.save({ series, place });
  queueMicrotask(() => player.open(withValues(player.link, new URLSearchParams(last.place)), { jump: false }));
}

// Of the skills whose latest result was a miss, the one that has waited longest.
function revisit(player) {
  const { place, revisits } = player.element.querySelector("[data-series]")?.dataset ?? {};
  const [before, number] = [lastNumber, Number(valuesOf(player.link).get("number"))];
  lastNumber = place && number;
  if (revisits === undefined || number !== before + 1 || player.element.matches(".presenting")) return;
  const kept = Object.values(results.load()); // the newest first
  const latest = kept.filter(({ skill }, at) => kept.findIndex((other) => other.skill === skill) === at);
  const again = latest.findLast(({ result }) => result !== "right")?.skill;
  // Far along that skill's series, so that it is not a question that is about to come anyway.
  const values = [["again", again], ["try", 101 + kept.filter(({ skill }) => skill === again).length]];
  if (again) queueMicrotask(() => player.open(withValues(player.link, values), { jump: false }));
}

function forgetAll() {
  [results, answersSeen].forEach((kept) => kept.save({}));
  checked.clear();
}

function onAttempt(root, event) {
  const { forget } = event.target.closest("[data-forget]")?.dataset ?? {};
  if (forget && event.detail < 2 && confirm(forget)) forgetAll();
  else if (forget) event.stopPropagation();
  if (!event.target.closest(event.type === "submit" ? "[data-attempt]" : "button[data-attempt]")) return;
  attempted = questionIn(root).question;
  if (event.type !== "submit") return;
  drafts.delete(attempted);
  checked.set(attempted, event.target.querySelector("input").value);
}

export function keepProgress(player) {
  const root = player.element;
  for (const type of ["click", "submit"]) root.addEventListener(type, (event) => onAttempt(root, event), true);
  root.addEventListener("input", ({ target }) => {
    if (target.closest("[data-attempt]")) drafts.set(questionIn(root).question, target.value);
  });
  root.addEventListener("scene-shown", ({ detail }) => {
    const [field, { question }] = [root.querySelector("[data-attempt] input"), questionIn(root)];
    const draft = drafts.get(question) ?? (field?.value ? undefined : checked.get(question));
    if (field && draft !== undefined && field.value !== draft) field.value = draft;
    record(root);
    showTotals(root);
    resume(player, detail.asked);
    revisit(player);
  });
}

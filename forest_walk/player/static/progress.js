// Keeps the first result of each question in this browser, and shows the totals by skill.
//
//   data-question, data-skill, data-result   on an element that reports a result
//   data-progress="skill"                    on one that shows totals, in data-count="right|tried"
//   data-resume="name"                       on such a link: that value is set to one more than tried
//   data-forget                              on a button that clears everything

import { withValues } from "./library.js";

const STORE = "forest-walk-progress";

const load = () => JSON.parse(localStorage.getItem(STORE) ?? "{}");

function record(root) {
  const reported = root.querySelector("[data-question][data-result]");
  if (!reported) return;
  const { question, skill, result } = reported.dataset;
  localStorage.setItem(STORE, JSON.stringify({ [question]: { skill, result }, ...load() }));
}

function show(root) {
  const results = Object.values(load());
  for (const meter of root.querySelectorAll("[data-progress]")) {
    const tried = results.filter(({ skill }) => skill === meter.dataset.progress);
    const totals = { tried: tried.length, right: tried.filter(({ result }) => result === "right").length };
    for (const [name, total] of Object.entries(totals)) {
      meter.style.setProperty(`--${name}`, total);
      meter.querySelector(`[data-count=${name}]`).textContent = total;
    }
    meter.setAttribute("href", withValues(meter.getAttribute("href"), [[meter.dataset.resume, tried.length + 1]]));
  }
}

export default function keepProgress(root) {
  root.addEventListener("scene-shown", () => {
    record(root);
    show(root);
  });
  root.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-forget]")) return;
    localStorage.removeItem(STORE);
    show(root);
  });
}

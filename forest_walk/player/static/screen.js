// Puts a scene on the page, changing only what differs from the last one.

import { drawCharts } from "./charts.js";
import { copyLink } from "./clipboard.js";
import { holdFocus } from "./focus.js";
import { pageOf, valuesOf } from "./library.js";
import { greyOut } from "./limits.js";
import { morph } from "./morph.js";
import { flyTokens, measureTokens } from "./motion.js";
import { fitStage } from "./presenting.js";
import { save } from "./saving.js";
import { arrangeScrolling } from "./scrolling.js";

const SKELETON = `
  <button class="skip" data-skip=".footer">Skip to the controls</button>
  <button class="skip" data-skip=".narration">Skip to the narration and pictures</button>
  <header class="header" data-slot="header"></header>
  <div class="rail" data-slot="rail"></div>
  <p class="narration" data-slot="narration" data-narration role="status"></p>
  <div class="panels"></div>
  <section class="footer" data-slot="footer" aria-label="Controls"></section>
  <div class="notice" role="alert" hidden><span></span><button data-dismiss aria-label="Dismiss">✕</button></div>
  <div class="present-tools">
    <button data-resize><span class="when-usual">Larger type (+)</span><span class="when-large">All panels (−)</span></button>
    <button data-present>Leave Present (Esc)</button>
  </div>
  <dialog aria-label="Share" closedby="any"></dialog>
  <div class="flights" aria-hidden="true"></div>`;

export class Screen {
  element = Object.assign(document.createElement("div"), { className: "player", innerHTML: SKELETON });
  #shown = new WeakMap();
  #subject;

  constructor() {
    addEventListener("resize", () => {
      fitStage(this.element);
      arrangeScrolling(this.element, { reveal: false });
      drawCharts(this.element); // one in a hidden panel has not been drawn
    });
  }

  show(scene, { animate, speed, offers, asked, held }) {
    const root = this.element;
    const before = animate && measureTokens(root);
    const restoreFocus = holdFocus(root);
    root.classList.toggle("story", scene.story);
    document.documentElement.toggleAttribute("data-story", scene.story);
    root.style.setProperty("--pace", 1 / Math.max(1, speed));
    for (const slot of root.querySelectorAll(":scope > [data-slot]")) {
      this.#fill(slot, scene[slot.dataset.slot], !animate, held);
    }
    const panels = root.querySelector(".panels");
    panels.style.setProperty("--columns", scene.columns);
    panels.style.setProperty("--narrow-columns", scene.narrow_columns);
    while (panels.children.length > scene.panels.length) panels.lastChild.remove();
    while (panels.children.length < scene.panels.length) panels.append(document.createElement("div"));
    scene.panels.forEach((html, index) => this.#fill(panels.children[index], html, !animate, held));
    [...panels.children].forEach((panel, index) => {
      panel.classList.toggle("spare", index === scene.spare);
      panel.dataset.rank = scene.order.indexOf(index);
    });

    if (offers || scene.locked.length) greyOut(root, scene, offers);
    this.notify(scene.notice);
    root.classList.remove("stalled");
    if (!root.closest("main")) root.role = "main";
    root.dataset.link = scene.link;
    document.title = scene.title;

    fitStage(root, { stepping: animate });
    arrangeScrolling(root, { reveal: true, fromTop: subjectOf(scene) !== this.#subject });
    this.#subject = subjectOf(scene);
    flyTokens(root, before, speed);
    restoreFocus();
    drawCharts(root);
    root.dispatchEvent(new CustomEvent("scene-shown", { bubbles: true, detail: { asked, isEnd: Boolean(scene.onward) } }));
  }

  notify(html) {
    const notice = this.element.querySelector(".notice");
    notice.hidden = !html;
    notice.firstChild.innerHTML = html ?? "";
  }

  // Says why the wait is long, or with no reason takes that back.
  stall(html) {
    if (html || this.element.matches(".stalled")) this.notify(html);
    this.element.classList.toggle("stalled", Boolean(html));
    if (html) this.element.querySelector("dialog").close();
  }

  // An answer that a later one will replace must not put back what has been changed since.
  showResult({ file, dialog: html, copy }, { opening, last }) {
    if (file) save(file.name, new Blob([file.text ?? Uint8Array.from(atob(file.base64), (c) => c.charCodeAt(0))]));
    const dialog = this.element.querySelector("dialog");
    if (last || opening) morph(dialog, html);
    if (opening && !dialog.open) dialog.showModal();
    if (copy && last && dialog.open) copyLink(dialog);
  }

  // After a jump the markup may be unchanged while a field holds a value that was refused.
  #fill(slot, html, always, held) {
    if (!always && this.#shown.get(slot) === html) return;
    this.#shown.set(slot, html);
    morph(slot, html, held);
  }
}

// Panels are read from the top when this changes: at every step if the scene ranks them, and
// otherwise with the view, since a lesson's steps may be about the panel that was scrolled to.
function subjectOf({ order, anchor, link }) {
  return order.length ? anchor : `${pageOf(link)} ${valuesOf(link).get("view")}`;
}

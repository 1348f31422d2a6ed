// Puts a scene on the page, changing only what differs from the last one.

import { drawCharts } from "./charts.js";
import { greyOut } from "./limits.js";
import { morph } from "./morph.js";
import { flyTokens, measureTokens } from "./motion.js";
import { saveFile } from "./saving.js";

const SKELETON = `
  <header class="header" data-slot="header"></header>
  <div class="rail" data-slot="rail"></div>
  <p class="narration" data-slot="narration" data-narration role="status"></p>
  <div class="panels"></div>
  <footer class="footer" data-slot="footer"></footer>
  <div class="notice" role="alert" hidden><span></span><button data-dismiss aria-label="Dismiss">✕</button></div>
  <button class="leave" data-present>Leave Present (Esc)</button>
  <dialog aria-label="Share" closedby="any"></dialog>
  <div class="flights" aria-hidden="true"></div>`;

export class Screen {
  element = Object.assign(document.createElement("div"), { className: "player", innerHTML: SKELETON });
  #shown = new WeakMap();
  #modules = new Map();

  show(scene, { animate, speed, offers }) {
    const root = this.element;
    const before = animate && measureTokens(root);
    root.style.setProperty("--pace", 1 / Math.max(1, speed));
    for (const slot of root.querySelectorAll(":scope > [data-slot]")) {
      this.#fill(slot, scene[slot.dataset.slot], slot.dataset.slot === "header" && !animate);
    }
    const panels = root.querySelector(".panels");
    panels.style.setProperty("--columns", scene.columns);
    while (panels.children.length > scene.panels.length) panels.lastChild.remove();
    while (panels.children.length < scene.panels.length) panels.append(document.createElement("div"));
    scene.panels.forEach((html, index) => this.#fill(panels.children[index], html, !animate));

    panels.style.setProperty("--narrow-columns", scene.narrow_columns);
    [...panels.children].forEach((panel, index) => panel.classList.toggle("spare", index === scene.spare));

    if (offers || scene.locked.length) greyOut(root, scene, offers);
    this.notify(scene.notice);
    root.dataset.link = scene.link;
    document.title = scene.title;

    panels.querySelectorAll(".panel-body").forEach(revealFocus);
    flyTokens(root, before, speed);
    drawCharts(root);
    this.#announce();
  }

  notify(html) {
    const notice = this.element.querySelector(".notice");
    notice.hidden = !html;
    notice.firstChild.innerHTML = html ?? "";
  }

  showResult({ file, dialog: html, copy }) {
    if (file) saveFile(file);
    if (!html) return;
    const dialog = this.element.querySelector("dialog");
    morph(dialog, html);
    if (!dialog.open) dialog.showModal();
    if (copy) copyLink(dialog);
  }

  // A scene may name a module that adds to the player, which then hears of every scene.
  async #announce() {
    for (const { dataset } of this.element.querySelectorAll("[data-module]")) {
      if (!this.#modules.has(dataset.module)) {
        const loading = import("./" + dataset.module).then((module) => module.default(this.element));
        this.#modules.set(dataset.module, loading);
      }
      await this.#modules.get(dataset.module);
    }
    this.element.dispatchEvent(new CustomEvent("scene-shown", { bubbles: true }));
  }

  // After a jump the markup may be unchanged while a field holds a value that was refused.
  #fill(slot, html, always) {
    if (!always && this.#shown.get(slot) === html) return;
    this.#shown.set(slot, html);
    morph(slot, html);
  }
}

// The clipboard API is missing on plain http, which is how a lecture room is served.
function copyLink(dialog) {
  const link = dialog.querySelector("[data-link-to-copy]");
  link?.select();
  dialog.classList.toggle("copied", Boolean(link) && document.execCommand("copy"));
}

// Scrolls one panel, never the page, so that what the step is about can be seen.
function revealFocus(body) {
  const focus = body.querySelector("[data-focus]");
  const scrolls = body.scrollHeight > body.clientHeight || body.scrollWidth > body.clientWidth;
  if (!scrolls) return;
  if (!focus) return body.scrollTo(0, 0);
  // A node that is still gliding is measured where it will stop.
  focus.getAnimations().forEach((animation) => animation.finish());
  const [mark, view] = [focus.getBoundingClientRect(), body.getBoundingClientRect()];
  const margin = Math.min(80, Math.max(0, (view.height - mark.height) / 2));
  const overshoot = (start, end) =>
    Math.min(0, mark[start] - margin - view[start]) || Math.max(0, mark[end] + margin - view[end]);
  body.scrollBy(overshoot("left", "right"), overshoot("top", "bottom"));
}

// Turns clicks and changed controls into the player's moves.

import { moveFocus } from "./focus.js";
import { onKey } from "./keys.js";
import { LINKS, withValues } from "./library.js";
import { closeMenus, isTabbing } from "./menus.js";
import { listenToPainting } from "./painting.js";
import { destination, notePlace } from "./places.js";
import { listenToPointing } from "./pointing.js";
import { setLargeType, stopPresenting, togglePresenting } from "./presenting.js";
import { copyWithoutTable } from "./clipboard.js";
import { savePictures } from "./saving.js";

export function listen(player) {
  const root = player.element;
  listenToPointing(player); // first, since a plane takes the arrow keys for itself
  listenToPainting(player);
  addEventListener("keydown", (event) => root.isConnected && onKey(player, event), true);
  addEventListener("pointerdown", (event) => onPress(root, event), true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => release(root), true);
  // An open menu would cover whatever Tab goes on to.
  root.addEventListener("focusin", ({ target }) => isTabbing() && closeMenus(root, target));
  root.addEventListener("click", (event) => onClick(player, event));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || stopPresenting(root));
  root.addEventListener("open-link", ({ detail }) => player.open(detail));
  root.addEventListener("scene-shown", () => {
    notePlace(root, player.link);
    // After a right answer the keys go back to the steps. After a wrong one, the caret stays.
    if (!isTabbing()) root.querySelector(".attempt:has([data-mark=right]) input:focus")?.blur();
  });
  root.addEventListener("input", ({ target }) => {
    if (target.type === "range") apply(player, target);
    else if (target.matches("input")) target.typedIn = true;
  });
  root.addEventListener("change", ({ target }) => onChange(player, target));
  // A field in a form is sent only when its owner says so.
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const field = event.target.querySelector("input");
    if (matchMedia("(pointer: coarse)").matches) field.blur(); // a keyboard would cover the reply
    apply(player, field);
  });
}

function onChange(player, control) {
  control.typedIn = false;
  if (control.form) return control.dataset.task && runTask(player, control);
  if (control.matches("select") && !isTabbing()) control.blur(); // the arrows go back to the walk
  if (control.matches("[data-speed]")) player.setSpeed(Number(control.value));
  else if (control.name && control.type !== "range") apply(player, control);
}

function onPress(root, { target }) {
  root.classList.remove("tabbing");
  if (target.type === "range") target.dragged = true;
  // Not every press moves the focus, and what was typed must be sent before what the press does.
  const field = document.activeElement;
  if (field?.typedIn && field !== target && !field.form) field.blur();
  // Menus in the drawer push the rest down, so closing one would move what is being pressed.
  if (!target.closest?.(".drawer[open] ~ .header-menus")) closeMenus(root, target);
}

// A slider that snaps comes to rest on its stop.
function release(root) {
  for (const slider of root.querySelectorAll("[type=range]")) {
    if (slider.dragged && !root.matches(".waiting")) slider.value = slider.defaultValue;
    slider.dragged = false;
  }
}

function onClick(player, event) {
  const root = player.element;
  const target = event.target.closest(`${LINKS}, button:not([type=submit])`);
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // By the second click of a double click, the thing under the pointer is often another.
  if (event.detail > 1 && !target.matches(".player:not(.story) [data-step], [data-repeats]")) return;
  if (target.closest("[aria-busy]")) return;
  if (target.matches("a, .settings > button")) closeMenus(root);
  const { step, play, go, edits, dismiss, present, resize, task, save, close, skip, reload } = target.dataset;
  if (step) player.step(step);
  else if (play !== undefined) player.togglePlay();
  else if (dismiss !== undefined) dismissNotice(root);
  else if (skip) skipTo(root.querySelector(skip));
  else if (reload !== undefined) location.reload();
  else if (present !== undefined) togglePresenting(root);
  else if (resize !== undefined) setLargeType(root);
  else if (close !== undefined) target.closest("dialog").close();
  else if (task) runTask(player, target);
  else if (save) savePictures(target.closest(".panel"), save);
  else if (go || target.matches("a")) {
    player.go(({ link }) => root.contains(target) && destination(target, link), { edit: edits !== undefined });
  }
}

function dismissNotice(root) {
  moveFocus(root.querySelector(".narration"));
  root.querySelector(".notice").hidden = true;
}

function skipTo(part) {
  moveFocus(part.querySelector(".primary") ?? part);
}

// The sheet opens as it was left.
function runTask(player, control) {
  const form = player.element.querySelector("dialog form");
  if (control.name === "carry" && !control.checked) copyWithoutTable(form.closest("dialog"));
  const values = Object.fromEntries(form ? new FormData(form) : []);
  player.run(control.dataset.task, { ...values, site: player.site, opening: !control.form });
}

function apply(player, control) {
  const { name, value } = control;
  const { base, also, stops, blank = "" } = control.dataset;
  const distance = (stop) => Math.abs(stop - value);
  const nearest = stops?.split(" ").reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const changes = [...new URLSearchParams(also), [name, nearest ?? (value || blank)]];
  function find({ anchor }) {
    const isThere = player.element.contains(control) && control.name === name;
    return withValues((isThere ? control.dataset.base : base) ?? anchor, changes);
  }
  player.go(find, { edit: true, jump: control.type !== "range", source: control });
}

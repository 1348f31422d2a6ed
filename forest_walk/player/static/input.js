// Turns keys, clicks and changed controls into the player's moves.

import { moveFocus } from "./focus.js";
import { pageOf, withValues } from "./library.js";
import { setLargeType, stopPresenting, togglePresenting } from "./presenting.js";
import { savePictures } from "./saving.js";

const DIRECTIONS = {
  ArrowRight: "next",
  ArrowDown: "next",
  PageDown: "next",
  ArrowLeft: "back",
  ArrowUp: "back",
  PageUp: "back",
};
const LARGE_TYPE = { "+": true, "=": true, "-": false };

// A control that was merely clicked keeps focus, but must not swallow the clicker's keys.
const isTabbing = () => Boolean(document.querySelector(".player.tabbing"));
const lastPlaces = new Map();
const lastingValues = new Map(); // by page

export function listen(player) {
  const root = player.element;
  addEventListener("keydown", (event) => root.isConnected && onKey(player, event), true);
  addEventListener("pointerdown", (event) => onPress(root, event), true);
  addEventListener("pointerup", () => root.querySelectorAll("[type=range]").forEach(release), true);
  // An open menu would cover whatever Tab goes on to.
  root.addEventListener("focusin", ({ target }) => isTabbing() && closeMenus(root, target));
  root.addEventListener("click", (event) => onClick(player, event));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || stopPresenting(root));
  root.addEventListener("open-link", ({ detail }) => player.open(detail));
  root.addEventListener("scene-shown", () => {
    lastingValues.set(pageOf(player.link), root.querySelector("[data-lasting]")?.dataset.lasting);
  });
  root.addEventListener("input", ({ target }) => {
    if (target.type === "range") apply(player, target);
    else if (target.matches("input")) target.typedIn = true;
  });
  root.addEventListener("change", ({ target }) => {
    target.typedIn = false;
    if (target.closest("dialog")) target.dataset.task && runTask(player, target);
    else if (target.matches("[data-speed]")) player.setSpeed(Number(target.value));
    else if (target.name && target.type !== "range") apply(player, target);
  });
}

function onKey(player, event) {
  const { key } = event;
  const target = event.composedPath()[0];
  if (key === "Tab") player.element.classList.add("tabbing");
  if (target.closest("dialog")) return;
  if (key === "Escape") [closeMenus, stopPresenting].forEach((close) => close(player.element));
  // Enter ends the typing, so the keys go back to the walk.
  if (key === "Enter" && !isTabbing() && target.matches(".player input")) target.blur();
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const typing = target.matches("input:not([type=range]), textarea");
  if (key in LARGE_TYPE && !typing) setLargeType(player.element, LARGE_TYPE[key]);
  if (key !== " " && !(key in DIRECTIONS)) return;
  if (!player.hasSteps || belongsTo(target, key)) return;
  event.preventDefault();
  if (key !== " ") return player.step(DIRECTIONS[key]);
  if (!event.repeat) player.togglePlay();
  // Some browsers would press the focused button as Space comes up.
  addEventListener("keyup", (up) => up.preventDefault(), { once: true, capture: true });
}

function belongsTo(control, key) {
  if (control.closest("[role=menu], [role=dialog], .glossary .sheet")) return true;
  if (control.matches("textarea, input:not([type=range]), [contenteditable=true]")) {
    return !key.startsWith("Page") || control.typedIn || !control.closest(".player");
  }
  if (!isTabbing() || key.startsWith("Page")) return false;
  if (key === " ") return control.matches("button, summary, select");
  if (control.matches(".panel-body, .panels")) return scrollsAlong(control, key);
  return control.matches("select, input:not([data-steps])");
}

function scrollsAlong(box, key) {
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  return sideways ? box.scrollWidth > box.clientWidth : box.scrollHeight > box.clientHeight;
}

function onPress(root, { target }) {
  root.classList.remove("tabbing");
  if (target.type === "range") target.dragged = true;
  // Menus in the drawer push the rest down, so closing one would move what is being pressed.
  if (!target.closest?.(".drawer[open] ~ .header-menus")) closeMenus(root, target);
}

function release(slider) {
  slider.dragged = false;
}

// All but those that hold `kept`. The drawer of a small screen holds the rest of the header.
function closeMenus(root, kept) {
  for (const menu of [...root.querySelectorAll(".menu[open], .drawer[open]")].reverse()) {
    const extent = menu.matches(".drawer") ? menu.parentElement : menu;
    if (extent.contains(kept ?? null)) continue;
    if (extent.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

function onClick(player, event) {
  const target = event.target.closest("a[href^='./'], button");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (target.matches("a, .settings > button")) closeMenus(player.element);
  const { step, play, go, dismiss, present, resize, task, save, close, skip, reload } = target.dataset;
  if (step) player.step(step);
  else if (play !== undefined) player.togglePlay();
  else if (dismiss !== undefined) dismissNotice(player.element);
  else if (skip) skipTo(player.element.querySelector(skip));
  else if (reload !== undefined) location.reload();
  else if (present !== undefined) togglePresenting(player.element);
  else if (resize !== undefined) setLargeType(player.element);
  else if (close !== undefined) target.closest("dialog").close();
  else if (task) runTask(player, target);
  else if (save) savePictures(target.closest(".panel"), save);
  else if (go) player.open(withLasting(player, target, go));
  else if (target.matches("a")) follow(player, target);
}

function dismissNotice(root) {
  moveFocus(root.querySelector(".narration"));
  root.querySelector(".notice").hidden = true;
}

function skipTo(part) {
  moveFocus(part.querySelector(".primary") ?? part);
}

// The link to a page leads back to where the visitor last was on it, with this same forest.
function follow(player, anchor) {
  const linkOf = (element) => element.getAttribute("href").slice(2);
  const here = player.element.querySelector(".pages a[aria-current][href]");
  if (here) lastPlaces.set(linkOf(here), player.link);
  const resumed = anchor !== here && anchor.closest(".pages") && lastPlaces.get(linkOf(anchor));
  player.open(withLasting(player, anchor, resumed || linkOf(anchor)));
}

// The header and the other pages know nothing of a page's own mode, so it is put back here.
function withLasting(player, control, link) {
  const values = lastingValues.get(pageOf(link));
  const fromOutside = control.closest(".header") || pageOf(link) !== pageOf(player.link);
  return values && fromOutside ? withValues(link, new URLSearchParams(values)) : link;
}

function runTask(player, control) {
  const form = control.closest("form");
  const values = Object.fromEntries(form ? new FormData(form) : []);
  player.run(control.dataset.task, { ...values, site: new URL(".", location).href });
}

function apply(player, control) {
  const { base, also, stops, blank = "" } = control.dataset;
  const distance = (stop) => Math.abs(stop - control.value);
  const nearest = stops?.split(" ").reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const changes = [...new URLSearchParams(also), [control.name, nearest ?? (control.value || blank)]];
  player.open(withValues(base ?? player.anchor, changes), { jump: control.type !== "range" });
}

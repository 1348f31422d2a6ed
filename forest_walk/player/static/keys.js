// Turns keys into the player's moves, unless they belong to the control that has the focus.

import { closeMenus, isTabbing, moveInMenu } from "./menus.js";
import { setLargeType, stopPresenting } from "./presenting.js";

const DIRECTIONS = {
  ArrowRight: "next",
  ArrowDown: "single_next",
  PageDown: "next",
  ArrowLeft: "back",
  ArrowUp: "single_back",
  PageUp: "back",
};
const ALONG = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
const DOWNWARDS = { ArrowDown: 1, ArrowUp: -1 };
const LARGE_TYPE = { "+": true, "=": true, "-": false };

export function onKey(player, event) {
  const [{ key }, [target], root] = [event, event.composedPath(), player.element];
  if (key === "Tab") root.classList.add("tabbing");
  if (target.closest("dialog")) return key === "Enter" && pressFor(target, event);
  if (key === "Escape") [closeMenus, stopPresenting].forEach((close) => close(root));
  // Enter ends the typing, so the keys go back to the walk.
  if (key === "Enter" && !isTabbing() && target.matches(".player input:not(form *)")) target.blur();
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const typing = target.matches("input:not([type=range]), textarea");
  if (key in LARGE_TYPE && !typing) setLargeType(root, LARGE_TYPE[key]);
  if ([" ", "Enter"].includes(key) && root.matches(".story") && !target.closest("a, button")) {
    event.preventDefault();
    return root.querySelector(".footer .next").click();
  }
  if (key !== " " && !(key in DIRECTIONS)) return;
  if (key in ALONG && target.matches("[data-stops]")) return nudge(target, event);
  if (belongsTo(target, key)) return;
  if (key in DOWNWARDS && moveInMenu(root, DOWNWARDS[key])) return event.preventDefault();
  if (key === " " ? !root.querySelector("[data-play]") : !player.hasSteps) return;
  event.preventDefault();
  if (key !== " ") {
    closeMenus(root);
    return player.step(DIRECTIONS[key]);
  }
  if (!event.repeat) player.togglePlay();
  // Some browsers would press the focused button as Space comes up.
  addEventListener("keyup", (up) => up.preventDefault(), { once: true, capture: true });
}

// Left to itself, Enter in a form presses the first button, whatever that does.
function pressFor(field, event) {
  if (!field.matches("input")) return;
  event.preventDefault();
  field.form.querySelector(`button[data-task="${field.dataset.onEnter}"]`)?.click();
}

// A slider that snaps would fall back to where it was after the browser's own small move.
function nudge(slider, event) {
  event.preventDefault();
  const way = ALONG[event.key];
  const stops = slider.dataset.stops.split(" ").sort((a, b) => way * (a - b));
  const rounding = 1e-12 * (slider.max - slider.min);
  slider.value = stops.find((stop) => way * (stop - slider.value) > rounding) ?? slider.value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

// A button or a list that was merely clicked keeps the focus, but must not swallow a clicker's keys.
function belongsTo(control, key) {
  if (control.closest("[role=menu], [role=dialog], .glossary .sheet")) return true;
  if (control.matches("textarea, input:not([type=range]), [contenteditable=true]")) {
    const answered = control.matches(".player form input") && !control.typedIn && control.value;
    if (answered && key === "ArrowRight") return control.selectionStart < control.value.length;
    return !key.startsWith("Page") || control.typedIn || !control.closest(".player");
  }
  if (key.startsWith("Page")) return false;
  // The walk's own slider runs along the very steps that the arrows take.
  if (control.matches("[type=range]")) return key in ALONG && control.name !== "moment";
  if (control.matches("select")) return isTabbing() || key in DOWNWARDS;
  if (!isTabbing()) return false;
  if (key === " ") return control.matches("button, summary");
  return control.matches(".panel-body, .panels") && scrollsAlong(control, key);
}

function scrollsAlong(box, key) {
  return key in DOWNWARDS ? box.scrollHeight > box.clientHeight : box.scrollWidth > box.clientWidth;
}

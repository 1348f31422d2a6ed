// Pointing at a chart, by mouse, finger or keys. A [data-surface] is a grid of cells, and each
// [data-runs] holds what it should show for every cell, so pointing never asks the server.

import { withValues } from "./library.js";

const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 10;

const parsed = new WeakMap();
let spot = [0.5, 0.5]; // shares of the way across and down, which outlive a change of scene

function read(element, name) {
  const text = element.dataset[name];
  if (parsed.get(element)?.text !== text) parsed.set(element, { text, value: JSON.parse(text) });
  return parsed.get(element).value;
}

function locate(surface) {
  const { across, down, dates } = read(surface, "surface");
  const sizes = [across.length, down.length];
  const [column, row] = sizes.map((size, at) => Math.min(size - 1, Math.max(0, Math.floor(spot[at] * size))));
  const texts = { across: across[column], down: down[row] };
  const shown = { across: (dates.across ?? across)[column], down: (dates.down ?? down)[row] };
  return { sizes, column, row, texts, shown };
}

export function showPointed(root) {
  const surface = root.querySelector("[data-surface]");
  if (surface) show(surface);
}

function show(surface) {
  const stage = surface.closest(".panels");
  const { sizes, column, row, shown } = locate(surface);
  for (const mark of stage.querySelectorAll("[data-pointer]")) {
    mark.style.left = `${(100 * (column + 0.5)) / sizes[0]}%`;
    mark.style.top = `${(100 * (row + 0.5)) / sizes[1]}%`;
  }
  for (const slot of stage.querySelectorAll("[data-axis]")) slot.textContent = shown[slot.dataset.axis];
  for (const slot of stage.querySelectorAll("[data-runs]")) {
    const [lengths, values] = read(slot, "runs");
    let before = row * sizes[0] + column;
    const value = values[lengths.findIndex((length) => (before -= length) < 0)];
    // A slot shows either one of its children or the value itself.
    if (slot.children.length) [...slot.children].forEach((child, at) => (child.hidden = at !== value));
    else slot.textContent = slot.dataset.value = value;
  }
}

function point(surface, { clientX, clientY }) {
  const box = surface.getBoundingClientRect();
  spot = [(clientX - box.x) / box.width, (clientY - box.y) / box.height];
  show(surface);
}

function click(surface, event, player) {
  if (event.detail > 1) return;
  const { across, down } = locate(surface).texts;
  const opens = () => player.element.querySelector("[data-opens]")?.dataset.opens;
  player.go(() => opens() && withValues(opens(), [["click", `${across}_${down}`]]), { edit: true });
}

function onKey(surface, event, player) {
  const move = MOVES[event.key];
  if ((!move && event.key !== "Enter") || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopImmediatePropagation(); // or the player would take the arrows for steps
  if (!move) return click(surface, event, player);
  const { sizes, column, row } = locate(surface);
  spot = [column, row].map((cell, at) => (cell + 0.5 + move[at] * (event.shiftKey ? STRIDE : 1)) / sizes[at]);
  show(surface);
}

const handlers = {
  pointerdown: point,
  pointermove: point,
  // A mouse must not leave the focus here, where the arrows would stop stepping.
  mousedown: (_, event) => event.preventDefault(),
  click,
  keydown: onKey,
};

export function listenToPointing(player) {
  for (const [type, handle] of Object.entries(handlers)) {
    const listener = (event) => {
      const surface = event.target.closest?.("[data-surface]");
      if (surface) handle(surface, event, player);
    };
    addEventListener(type, listener, true);
  }
}

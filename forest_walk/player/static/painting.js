// Painting on a grid of buttons, by mouse, finger or keys.
//
//   data-paints             on the grid
//   data-cell, data-stroke  on a button: its name in the link, and the value that a stroke which
//                           starts there gives to every cell that it crosses

import { withValues } from "./library.js";

export function listenToPainting(player) {
  let stroke;
  const cellOf = (element) => element?.closest("[data-paints] [data-cell]");
  const begin = (cell) => (stroke = cell && { value: cell.dataset.stroke, cells: new Map() });

  function paint(cell) {
    if (!cell || !stroke || stroke.cells.has(cell.dataset.cell)) return;
    const { cells, value } = stroke;
    cells.set(cell.dataset.cell, value);
    cell.dataset.wet = value; // until the scene arrives
    player.go(({ anchor }) => withValues(anchor, cells), { edit: true, jump: cells.size === 1, source: stroke });
  }

  const handlers = {
    pointerdown: ({ target, button }) => button === 0 && begin(cellOf(target)) && paint(cellOf(target)),
    pointermove(event) {
      // A quick stroke crosses cells between one event and the next.
      const places = stroke ? [...(event.getCoalescedEvents?.() ?? []), event] : [];
      for (const { clientX, clientY } of places) paint(cellOf(document.elementFromPoint(clientX, clientY)));
    },
    pointerup: () => (stroke = null),
    pointercancel: () => (stroke = null),
    click({ target, detail }) {
      if (detail === 0 && begin(cellOf(target))) paint(cellOf(target)); // by the keyboard
      stroke = null;
    },
  };
  for (const [type, handle] of Object.entries(handlers)) addEventListener(type, handle, true);
}

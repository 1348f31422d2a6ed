// What only the server can do with a table: take any file, edit its cells, and give it back.

import { takeFiles } from "../../player/static/bringing.js";
import { valuesOf } from "../../player/static/library.js";
import { save } from "../../player/static/saving.js";
import { call, restore, upload } from "./visitor.js";

let player;

export function takeTables(thePlayer) {
  player = thePlayer;
  takeFiles(player, { upload, restore });
  player.element.addEventListener("click", onClick);
  player.element.addEventListener("keydown", onKey);
}

function onClick({ target, detail }) {
  const button = target.closest("button");
  if (!button || detail > 1) return;
  // In its turn, so that the file has a cell that was typed just before.
  if (button.dataset.download) player.go(() => void fetchTable(button.dataset), { edit: true });
  // Rows are about to move, so until they have, a click on one could be meant for another.
  else if (button.matches(".data-remove") && player.element.matches(".waiting")) {
    button.closest("table")?.setAttribute("aria-busy", "true");
  }
}

async function fetchTable({ download, unsent }) {
  try {
    let response = await call(download);
    if (response.status === 404 && (await restore(valuesOf(download).get("data")))) response = await call(download);
    if (!response.ok) return player.notify(new Option(await response.text()).innerHTML);
    const name = response.headers.get("Content-Disposition").split("''")[1];
    save(decodeURIComponent(name), await response.blob());
  } catch {
    player.notify(unsent);
  }
}

// Up and down move between rows, as in a spreadsheet.
function onKey(event) {
  const cell = event.target.closest(".data-cells :is(td, th)");
  const rows = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!cell || !rows) return;
  const row = cell.closest("table").rows[cell.parentElement.rowIndex + rows];
  const box = row?.cells[cell.cellIndex].querySelector("input");
  event.preventDefault();
  box?.focus();
  box?.select();
}

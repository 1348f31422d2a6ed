// Sends a chosen, dropped or pasted table to the server, and fetches downloads.
// Every word comes from the scene.

import { valuesOf } from "../../player/static/library.js";
import { save } from "../../player/static/saving.js";
import { call, restore, upload } from "./visitor.js";

let player;
let sending;

const find = (selector) => player.element.querySelector(selector);

export function takeTables(thePlayer) {
  player = thePlayer;
  const root = player.element;
  root.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    send(target.files[0], target.files[0].name);
    target.value = ""; // so that the same file, once mended, can be chosen again
  });
  root.addEventListener("click", onClick);
  root.addEventListener("keydown", onKey);
  for (const type of ["dragover", "dragleave", "drop"]) root.addEventListener(type, onDrag);
}

function onClick({ target, detail }) {
  const button = target.closest("button");
  if (!button || detail > 1) return;
  const { paste, stop, download } = button.dataset;
  if (paste) send(new Blob(["\ufeff", find(".data-paste").value]), paste);
  else if (stop !== undefined) sending?.abort();
  // In its turn, so that the file has a cell that was typed just before.
  else if (download) player.go(() => void fetchTable(button.dataset), { edit: true });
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

function onDrag(event) {
  if (!find(".data-drop") || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  player.element.classList.toggle("dragging-file", event.type === "dragover");
  const [file] = event.dataTransfer.files;
  if (event.type === "drop" && file) send(file, file.name);
}

async function send(file, name) {
  const { most, tooBig, unsent, wanted } = find(".data-drop input").dataset;
  const refusal = find(".data-refusal");
  sending?.abort();
  refusal.textContent = file.size > most ? tooBig : "";
  if (refusal.textContent) return;
  const mine = (sending = new AbortController());
  player.element.classList.add("sending-file");
  const answer = await upload(file, name, mine.signal).catch(() => ({ refusal: unsent }));
  const found = wanted && answer.data && (answer.data === wanted || (await restore(wanted)));
  if (mine === sending) player.element.classList.remove("sending-file");
  if (mine.signal.aborted || !find(".data-drop")) return;
  if (answer.refusal) return void (refusal.textContent = answer.refusal);
  player.forget();
  player.open(found ? player.link : answer.link);
}

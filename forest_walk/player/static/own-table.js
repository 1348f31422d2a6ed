// Sends a chosen, dropped or pasted table to the server, and fetches downloads.
// Every word comes from the scene.

const site = new URL("../../", import.meta.url);

let root;
let sending;
let held;

const find = (selector) => root.querySelector(selector);

export default function start(element) {
  root = element;
  root.classList.add("takes-files");
  root.addEventListener("scene-shown", releaseHeld);
  root.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    send(target.files[0], target.files[0].name);
    target.value = ""; // so that the same file, once mended, can be chosen again
  });
  // These are heard before the player, which takes every button for a link.
  root.addEventListener("click", onClick, true);
  root.addEventListener("keydown", onKey);
  for (const type of ["dragover", "dragleave", "drop"]) root.addEventListener(type, onDrag);
}

function onClick(event) {
  if (holdForEdit(event)) return;
  const { paste, stop, download } = event.target.closest("button")?.dataset ?? {};
  if (paste) send(new Blob(["\ufeff", find(".data-paste").value]), paste);
  else if (stop !== undefined) sending?.abort();
  else if (download) Object.assign(document.createElement("a"), { href: site + download, download: "" }).click();
  else return;
  event.stopPropagation();
}

// A click that ends an edit would lead on from the table as it was. It waits for the new one.
function holdForEdit(event) {
  const control = event.target.closest("a[href], button");
  if (!control || !root.matches(".waiting") || !find(".data-text")) return false;
  event.preventDefault();
  event.stopPropagation();
  held = control;
  return true;
}

function releaseHeld() {
  const control = held;
  held = null;
  if (root.contains(control)) control.click();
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
  root.classList.toggle("dragging-file", event.type === "dragover");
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
  root.classList.add("sending-file");
  const answer = await fetch(`${site}table?${new URLSearchParams({ name })}`, {
    method: "POST",
    body: file,
    headers: { "X-Forest-Walk": "table" },
    signal: mine.signal,
  })
    .then((response) => response.json())
    .catch(() => ({ refusal: unsent }));
  if (mine === sending) root.classList.remove("sending-file");
  if (mine.signal.aborted || !find(".data-drop")) return;
  if (answer.refusal) refusal.textContent = answer.refusal;
  // The player has kept "not here" under this link, and a reload makes it forget.
  else if (wanted && answer.data === wanted) location.reload();
  else open(answer.link);
}

function open(link) {
  root.dispatchEvent(new CustomEvent("open-link", { detail: link }));
}

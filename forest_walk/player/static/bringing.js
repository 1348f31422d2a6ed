// Hands a chosen, dropped or pasted table to the host. Every word comes from the scene.

let player;
let host;
let sending;
let pasted = ""; // and not yet read

const find = (selector) => player.element.querySelector(selector);

export function takeFiles(thePlayer, theHost) {
  [player, host] = [thePlayer, theHost];
  const root = player.element;
  root.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    send(target.files[0], target.files[0].name);
    target.value = ""; // so that the same file, once mended, can be chosen again
  });
  root.addEventListener("click", ({ target, detail }) => {
    const { paste, stop } = (detail < 2 && target.closest("button")?.dataset) || {};
    if (paste) send(new Blob(["\ufeff", find(".data-paste").value]), paste);
    else if (stop !== undefined) sending?.abort();
  });
  root.addEventListener("input", ({ target }) => target.matches(".data-paste") && (pasted = target.value));
  root.addEventListener("scene-shown", () => {
    if (pasted && find(".data-paste")) find(".data-paste").value ||= pasted;
  });
  for (const type of ["dragover", "dragleave", "drop"]) root.addEventListener(type, onDrag);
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
  const answer = await host.upload(file, name, mine.signal).catch(() => ({ refusal: unsent }));
  const found = wanted && answer.data && (answer.data === wanted || (await host.restore(wanted)));
  if (mine === sending) player.element.classList.remove("sending-file");
  if (mine.signal.aborted || !find(".data-drop")) return;
  if (answer.refusal) return void (refusal.textContent = answer.refusal);
  if (!(file instanceof File)) pasted = "";
  player.forget();
  player.open(found ? player.link : answer.link);
}

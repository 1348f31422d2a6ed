// Joins the player to Python in a worker. The link is kept after the #.
// Scenes that were made by the build play while Python loads.

import { pushAddress, replaceAddress } from "../../player/static/address.js";
import { takeFiles } from "../../player/static/bringing.js";
import { addressLinks } from "../../player/static/hash.js";
import { valuesOf } from "../../player/static/library.js";
import { Player } from "../../player/static/player.js";
import { stored } from "../../player/static/storage.js";

const { first, sizes, words } = JSON.parse(document.getElementById("site").textContent);
const loading = document.querySelector(".loading");
const here = (name) => new URL(name, import.meta.url);
const state = { live: false, share: 0, growing: null, fault: null };
const lastLesson = stored("forest-walk-lesson", "sessionStorage"); // so that a reload keeps its table
const uploads = new Map(); // by ticket
const carried = {}; // a small table rides in the address bar only
let { tables } = first;
let worker;

function addressed() {
  const link = location.hash.replace(/^#\/?/, "") || (/[?&]data=/.test(location.search) && location.search) || first.scenes[0].asked;
  return link.includes("?") ? link : `${link}?`;
}

function addressFor(link) {
  const packed = carried[valuesOf(link).get("data")];
  return `#${packed && !link.includes("&table=") ? `${link}&table=${packed}` : link}`;
}

const player = new Player({
  site: `${location.href.split(/[?#]/)[0]}#`,
  mostKept: 800, // enough for all that is ready-made
  serves: () => true,
  remember(link, { asked, jump }) {
    if (jump && addressFor(asked) !== `#${addressed()}`) pushAddress(addressFor(link));
    else replaceAddress(addressFor(link), { urgent: jump });
  },
  request: (request) => worker?.postMessage({ request: JSON.stringify(request) }),
});

function receive(message) {
  Object.assign(carried, message.carried);
  if (message.tables !== tables) player.forget();
  tables = message.tables;
  player.receive(message);
}

// Says why the visitor is waiting, and says nothing to one who is not.
let said = null;
function explain() {
  const bar = `<progress value="${state.share.toFixed(2)}" aria-label="Downloaded"></progress>`;
  const starting = !state.live && (state.share < 1 ? `${words.loading} ${bar}` : `${words.starting} <progress></progress>`);
  const why = state.fault || starting || state.growing;
  const notice = (player.element.matches(".waiting, .busy") && why) || null;
  // A new scene takes the notice down, though the wait may go on.
  if (notice === said && (!notice || loading.isConnected || player.element.matches(".stalled"))) return;
  said = notice;
  if (loading.isConnected) loading.lastElementChild.innerHTML = notice ?? "";
  else player.stall(notice);
}

function hear({ data }) {
  if (data.fault) state.fault = state.live ? words.stopped : navigator.onLine ? words.cannot : words.offline;
  state.share = data.share ?? state.share;
  state.growing = data.growing;
  state.live ||= Boolean(data.live);
  explain();
  if (data.answer) receive(JSON.parse(data.answer));
  if (data.taken) uploads.get(data.ticket)(JSON.parse(data.taken));
  if (data.live) {
    document.documentElement.dataset.live = "";
    // Last, so that it takes nothing from the first visit. Plain http and some frames forbid it.
    Promise.resolve().then(() => navigator.serviceWorker.register("offline.js")).catch(() => {});
  }
}

function sendFile(file, name) {
  const ticket = uploads.size;
  worker?.postMessage({ file, name, ticket });
  return new Promise((resolve) => uploads.set(ticket, resolve));
}

async function upload(file, name) {
  if (state.fault) throw new Error("Python is not running.");
  const answer = await sendFile(await file.arrayBuffer(), name);
  if (answer.data) lastLesson.save({ name, text: await file.text() });
  return answer;
}

try {
  worker = new Worker(here("worker.js"), { type: "module" });
  worker.onmessage = hear;
  worker.onerror = () => hear({ data: { fault: true } });
  worker.postMessage({ sizes });
} catch {
  state.fault = words.cannot;
}
const { name, text } = lastLesson.load();
if (text) sendFile(new TextEncoder().encode(text).buffer, name);

takeFiles(player, { upload, restore: () => false });
addressLinks(player.element);
new MutationObserver(explain).observe(player.element, { attributeFilter: ["class"] });
loading.after(player.element);
player.element.addEventListener("scene-shown", () => loading.remove(), { once: true });
loading.addEventListener("click", ({ target }) => target.matches("[data-reload]") && location.reload());
addEventListener("hashchange", () => player.follow(addressed()));
receive(first);
player.follow(addressed());
window.started = true;

const ready = await fetch(here("ready.bin"));
const scenes = await new Response(ready.body.pipeThrough(new DecompressionStream("gzip"))).json();
if (scenes.tables === tables) receive(scenes);

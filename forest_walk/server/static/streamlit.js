// Joins the player to Streamlit: requests go out as component state, and the address bar
// follows the scene. One player outlives page changes, so the screen never blanks.

import { pushAddress, replaceAddress } from "../../player/static/address.js";
import { askAgainWhileGrowing } from "./asking-again.js";
import { moveFocus } from "../../player/static/focus.js";
import { pageOf, valuesOf } from "../../player/static/library.js";
import { takeTables } from "./own-table.js";
import { Player } from "../../player/static/player.js";
import { stored } from "../../player/static/storage.js";
import { isMine, noteRecipes, restore, site, visitor } from "./visitor.js";
import { watch } from "./waiting.js";

const FRONT_PAGE = "start";

let player;
let page; // the one that Streamlit is running
let component; // Streamlit's element, which it makes anew for each page
let setState;
let watched;
let tables; // the visitor's own, as the last answer listed them
const restoring = new Map(); // by table, since the last answer that had its table

const styled = new Promise((resolve) => {
  const href = new URL("player.css", import.meta.url);
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  sheet.onload = resolve;
  document.head.append(sheet);
});

// Streamlit keeps the chosen theme under the path that it was opened at, and a reload opens another.
const themeAt = (path) => stored(`stActiveTheme-${path}-v2`);
const theme = themeAt(location.pathname);
addEventListener("pagehide", () => typeof theme.load() === "string" && themeAt(location.pathname).save(theme.load()));

const addressed = () => location.pathname.slice(site.length).replace(/\/$/, "") + (location.search || "?");
// A small table rides in the address bar only, so that the links within scenes stay short.
const carried = {};
function addressFor(link) {
  const packed = carried[valuesOf(link).get("data")];
  return site + (packed && !link.includes("&table=") ? `${link}&table=${packed}` : link);
}
const isAddressed = (link) => addressFor(link) === site + addressed();
const isOnPageOf = (link) => pageOf(link) === pageOf(addressed());

function remember(link, { asked, jump }) {
  if (jump && !isAddressed(asked)) pushAddress(addressFor(link));
  else replaceAddress(addressFor(link), { urgent: jump });
}

// Streamlit changes page on popstate, just as it does for the browser's Back button.
function send(request, again) {
  const [link] = request.links;
  const turned = !isOnPageOf(link) && pushAddress(addressFor(link));
  if (turned || (again && pageOf(link) !== page)) dispatchEvent(new PopStateEvent("popstate"));
  if (pageOf(link) === page) setState("request", { ...request, visitor: visitor.name, again });
}

const host = {
  remember,
  serves: (link) => pageOf(link) === page && isOnPageOf(link),
  request(request) {
    watched?.stop();
    watched = { id: request.id, stop: watch(player, `${site}_stcore/health`, () => send(request, Date.now())) };
    send(request);
  },
};

function start(parentElement, firstPage) {
  // Streamlit would put a page that has been left back in the history, if its answer came late.
  history.pushState = history.replaceState = () => {};
  // It shows the walk for the bare address, and for a page that does not exist.
  const isBare = addressed() === "?";
  replaceAddress(site + (isBare ? FRONT_PAGE : firstPage + location.search));
  if (isBare) dispatchEvent(new PopStateEvent("popstate"));
  player = new Player(host);
  takeTables(player);
  askAgainWhileGrowing(player);
  // Not inside the component, which Streamlit takes away until the next page has answered.
  const frame = parentElement.closest("main");
  frame.prepend(player.element);
  frame.tabIndex = -1; // it would be a stop for Tab, with nothing to show for it
  addEventListener("popstate", ({ isTrusted }) => isTrusted && player.follow(addressed()));
}

// True if a table that the server has lost has just been put back, so that asking again will work.
async function isRestored({ lost }) {
  if (!lost) return restoring.clear();
  if (restoring.has(lost)) return restoring.get(lost);
  restoring.set(lost, restore(lost));
  return restoring.get(lost).finally(() => restoring.set(lost, false));
}

export async function mount({ data, parentElement, setStateValue }) {
  await styled;
  const message = JSON.parse(new TextDecoder().decode(data));
  const first = !player;
  if (first) start(parentElement, message.page);
  const [arrived, turned] = [parentElement !== component, !first && message.page !== page];
  [page, component, setState] = [message.page, parentElement, setStateValue];
  Object.assign(carried, message.carried);
  noteRecipes(message.recipes);
  if (arrived || message.id === watched?.id) watched?.stop();

  const usable = isMine(message) && !(await isRestored(message));
  if (usable) {
    if (message.tables !== tables) player.forget();
    tables = message.tables;
    player.receive(message);
  }
  if (first) player.follow(addressed());
  else if (arrived || !usable) player.askAgain();
  // A new page is read from its top, unless a menu has been opened during the wait.
  if (turned && !player.element.querySelector(".menu[open]")) moveFocus(player.element.querySelector(".narration"));
}

// Joins the player to Streamlit: requests go out as component state, and the address bar
// follows the scene. One player outlives page changes, so the screen never blanks.

import { moveFocus } from "./focus.js";
import { Player } from "./player.js";
import { watch } from "./waiting.js";

// Browsers ignore or punish a page that rewrites its address about 100 times in ten seconds.
const BURST = 50;
const CALM_MS = 250;

let player;
let page;
const root = new URL("../../", import.meta.url).pathname;
let setState;
let recentWrites = 0;
let lateWrite;
let watched;

const styled = new Promise((resolve) => {
  const href = new URL("player.css", import.meta.url);
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  sheet.onload = resolve;
  document.head.append(sheet);
});

const addressed = () => location.pathname.slice(root.length).replace(/\/$/, "") + (location.search || "?");
// A small table rides in the address bar only, so that the links within scenes stay short.
const carried = {};
function addressFor(link) {
  const packed = carried[new URLSearchParams(link.split("?")[1]).get("data")];
  return root + (packed && !link.includes("&table=") ? `${link}&table=${packed}` : link);
}
const isAddressed = (link) => addressFor(link) === root + addressed();
const pageOf = (link) => link.split("?")[0];

function remember(link, jumped) {
  if (jumped && !isAddressed(link) && pageOf(link) === pageOf(addressed())) history.pushState({}, "", addressFor(link));
  const write = () => {
    lateWrite = null;
    if (pageOf(player.link) === pageOf(addressed())) history.replaceState({}, "", addressFor(player.link));
  };
  if (isAddressed(link) || lateWrite) return;
  setTimeout(() => recentWrites--, 10_000);
  if (++recentWrites <= BURST) write();
  else lateWrite = setTimeout(write, CALM_MS);
}

function expect(id, askAgain) {
  watched?.stop();
  watched = { id, stop: watch(player, `${root}_stcore/health`, askAgain) };
}

const host = {
  remember,
  serves: (link) => pageOf(link) === page,
  request(request) {
    setState("request", request);
    expect(request.id, () => setState("request", { ...request, again: Date.now() }));
  },
  // Streamlit changes page on popstate, just as it does for the browser's Back button.
  leaveFor(link) {
    history.pushState({}, "", addressFor(link));
    dispatchEvent(new PopStateEvent("popstate"));
    expect(undefined, () => location.reload());
  },
};

export async function mount({ data, parentElement, setStateValue }) {
  await styled;
  const message = JSON.parse(new TextDecoder().decode(data));
  const first = !player;
  const arrived = !player || !parentElement.contains(player.element);
  page = message.page;
  Object.assign(carried, message.carried);
  setState = setStateValue;
  if (first) {
    player = new Player(host);
    // Streamlit's frame would be a stop for Tab, with nothing to show for it.
    parentElement.closest("main")?.setAttribute("tabindex", "-1");
    addEventListener("popstate", () => player.await(addressed()));
  }
  if (arrived) {
    parentElement.append(player.element);
    // Streamlit shows the walk for a page that does not exist.
    player.restart(`${page}?${addressed().split("?").slice(1).join("?")}`);
  }
  if (arrived || message.id === watched?.id) watched?.stop();
  player.receive(message);
  // Moving the player to a new page drops the focus.
  if (arrived && !first) moveFocus(player.element.querySelector(".narration"));
}

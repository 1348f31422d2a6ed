// Joins the player to Streamlit: requests go out as component state, and the address bar
// follows the scene. One player outlives page changes, so the screen never blanks.

import { Player } from "./player.js";

// Browsers ignore or punish a page that rewrites its address about 100 times in ten seconds.
const BURST = 50;
const CALM_MS = 250;

let player;
let page;
let root;
let setState;
let recentWrites = 0;
let lateWrite;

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

const host = {
  remember,
  serves: (link) => pageOf(link) === page,
  request: (request) => setState("request", request),
  // Streamlit changes page on popstate, just as it does for the browser's Back button.
  leaveFor(link) {
    history.pushState({}, "", addressFor(link));
    dispatchEvent(new PopStateEvent("popstate"));
  },
};

export async function mount({ data, parentElement, setStateValue }) {
  await styled;
  const message = JSON.parse(new TextDecoder().decode(data));
  const arrived = !player || !parentElement.contains(player.element);
  ({ page, root } = message);
  Object.assign(carried, message.carried);
  setState = setStateValue;
  if (!player) {
    player = new Player(host);
    addEventListener("popstate", () => player.await(addressed()));
  }
  if (arrived) {
    parentElement.append(player.element);
    // Streamlit shows the walk for a page that does not exist.
    player.restart(`${page}?${addressed().split("?").slice(1).join("?")}`);
  }
  player.receive(message);
}

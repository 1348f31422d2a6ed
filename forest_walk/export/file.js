// Runs the player from one HTML file that carries all its scenes. The link is kept after the #.

import { replaceAddress } from "../player/static/address.js";
import { addressLinks } from "../player/static/hash.js";
import { Player } from "../player/static/player.js";

async function unpack(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

const { start, absent, ...scenes } = JSON.parse(await unpack("scenes"));
if (document.getElementById("plotly")) {
  document.head.append(Object.assign(document.createElement("script"), { text: await unpack("plotly") }));
}

const player = new Player({
  mostKept: Infinity,
  serves: () => true,
  offers: (link) => link !== null && player.has(link),
  // Inside a notebook's frame there is no address to write to.
  remember: (link, { jump }) => location.protocol !== "about:" && replaceAddress(`#${link}`, { urgent: jump }),
  request: ({ id }) => setTimeout(() => player.refuse(id, absent)),
});
document.querySelector(".cannot-play").replaceWith(player.element);
addressLinks(player.element);
player.receive(scenes);
const addressed = () => (player.has(location.hash.slice(1)) ? location.hash.slice(1) : start);
addEventListener("hashchange", () => player.follow(addressed()));
player.follow(addressed());

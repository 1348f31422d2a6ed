// Who this browser is to the server, and what it takes to give the server its tables again.

import { stored } from "../../player/static/storage.js";

export const site = new URL("../../", import.meta.url).pathname;

// Where a proxy keeps the server's own cookie from it, the server sends a name instead, and gets
// it back with each request. This cookie only stores that name, until the browser closes.
const NAME = "forest_walk_name";
export const visitor = { name: undefined };

// False if the server did not know who was asking, and so could not find their tables.
export function isMine(message) {
  if (!message.visitor) return true;
  visitor.name ??= document.cookie.match(`${NAME}=([0-9a-f]+)`)?.[1] ?? message.visitor;
  const framed = location.protocol === "https:" ? "; Secure; SameSite=None; Partitioned" : "";
  document.cookie = `${NAME}=${visitor.name}; Path=${site}${framed}`;
  return visitor.name === message.visitor;
}

export function call(path, options) {
  return fetch(site + path, { ...options, headers: { "X-Forest-Walk": visitor.name ?? "table" } });
}

const files = new Map(); // by the table that each one made
const recipes = {}; // by table: its first version, and the links that changed it since
const lastRecipe = stored("forest-walk-recipe", "sessionStorage"); // for after a reload

export function noteRecipes(sent = {}) {
  Object.assign(recipes, sent);
  if (Object.keys(sent).length) lastRecipe.save(sent);
}

export async function upload(file, name, signal) {
  const response = await call(`table?${new URLSearchParams({ name })}`, { method: "POST", body: file, signal });
  const answer = await response.json();
  if (answer.data) files.set(answer.data, [file, name]);
  return answer;
}

// The same file and the same changes give a table the same name again. True if they did.
export async function restore(table) {
  const { first, links } = recipes[table] ?? lastRecipe.load()[table] ?? { first: table, links: [] };
  try {
    let made = files.has(first) && (await upload(...files.get(first))).data;
    for (const link of links) made = (await (await call(`table?${link.split("?")[1]}`, { method: "PUT" })).json()).data;
    return made === table;
  } catch {
    return false;
  }
}

// Keeps the site for when there is no network. The build puts FOLDER and FILES before this line.

const MINE = `forest-walk ${registration.scope} `; // other sites may share this origin
const PAGE = new URL("index.html", location).href;
const PATIENCE_MS = 3000;

const kept = (address) => caches.match(address, { cacheName: MINE + FOLDER, ignoreVary: true });

async function keepAll() {
  const cache = await caches.open(MINE + FOLDER);
  await cache.addAll(FILES.map((name) => `${FOLDER}/${name}`));
  // Made anew, as a page that came by a redirect may not be shown from a cache.
  const page = await fetch(PAGE, { cache: "no-cache" });
  await cache.put(PAGE, new Response(await page.blob()));
  await skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(MINE) && name !== MINE + FOLDER);
  await Promise.all([clients.claim(), ...older.map((name) => caches.delete(name))]);
}

// The network comes first, so that a rebuilt site is seen at once.
async function page({ url }) {
  const fresh = fetch(url, { cache: "no-cache", redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
  return fresh.catch(async () => (await kept(PAGE)) ?? fetch(url));
}

// A tab that was open during a rebuild may still want a file of the folder that has gone.
async function file(request) {
  const response = (await kept(request.url)) ?? (await fetch(request).catch(Response.error));
  return response.ok ? response : ((await kept(`${FOLDER}/${request.url.split("/").pop()}`)) ?? response);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (address === PAGE || address === registration.scope) event.respondWith(page(event.request));
  else if (address.startsWith(`${registration.scope}app-`)) event.respondWith(file(event.request));
});

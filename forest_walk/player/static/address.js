// Keeps the address bar in step with the scene, as often as browsers allow.

// Browsers ignore or punish a page that rewrites its address about 100 times in ten seconds.
const BURST = 50;
const CALM_MS = 250;

const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
let recentWrites = 0;
let unwritten;
let timer;

addEventListener("popstate", () => (unwritten = null));

export function replaceAddress(address, { urgent } = {}) {
  unwritten = address;
  if (urgent || recentWrites < BURST) catchUp();
  else timer ??= setTimeout(catchUp, CALM_MS);
}

// False if the browser refused.
export function pushAddress(address) {
  catchUp();
  return write(push, address);
}

function catchUp() {
  timer = clearTimeout(timer);
  if (!unwritten || write(replace, unwritten)) unwritten = null;
  else timer = setTimeout(catchUp, 4 * CALM_MS);
}

// Safari throws once its limit is passed.
function write(how, address) {
  if (new URL(address, location).href === location.href) return true;
  recentWrites++;
  setTimeout(() => recentWrites--, 10_000);
  try {
    how({}, "", address);
    return true;
  } catch {
    return false;
  }
}

// Flies each token from where its key was in the last scene, or from the mark it names.

const FLIGHT_MS = 480;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function measureTokens(root) {
  const tokens = root.querySelectorAll(".panels .token[data-key]");
  return new Map([...tokens].map((token) => [token.dataset.key, token.getBoundingClientRect()]));
}

export function flyTokens(root, before, speed) {
  const sky = root.querySelector(".flights");
  for (const ghost of [...sky.children]) ghost.land();
  if (!before || calm.matches) return;

  const flights = [];
  for (const token of root.querySelectorAll(".panels .token[data-key]")) {
    const { key, from } = token.dataset;
    const origin = before.get(key) ?? before.get(from) ?? markAt(root, from);
    const target = token.getBoundingClientRect();
    if (origin && distance(origin, target) > 8) flights.push({ token, origin, target, type: getComputedStyle(token).fontSize });
  }
  // Copies fly above the panels, which would clip the tokens themselves.
  for (const { token, origin, target, type } of flights) {
    const ghost = sky.appendChild(token.cloneNode(true));
    const [from, to] = [origin, target].map((box) => {
      const x = box.x + (box.width - target.width) / 2;
      return { translate: `${x}px ${box.y + (box.height - target.height) / 2}px` };
    });
    ghost.style.cssText = `width:${target.width}px;height:${target.height}px;font-size:${type}`;
    const duration = FLIGHT_MS / Math.max(1, speed);
    token.classList.add("in-flight");
    ghost.land = () => (token.classList.remove("in-flight"), ghost.remove());
    ghost.animate([from, to], { duration, easing: "ease-in-out", fill: "both" }).onfinish = ghost.land;
  }
}

const markAt = (root, key) =>
  key && root.querySelector(`.panels [data-key="${CSS.escape(key)}"]`)?.getBoundingClientRect();
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

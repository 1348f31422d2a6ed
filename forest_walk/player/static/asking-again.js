// While a scene has data-again, asks for that link over and over, until another scene comes.

const ASK_AGAIN_MS = 300;
const site = new URL("../../", import.meta.url);

export default function askAgain(root) {
  const wanted = () => root.querySelector("[data-again]")?.dataset.again;
  let timer;

  function ask() {
    const stillHere = wanted()?.split("?")[0] === location.pathname.slice(site.pathname.length);
    if (!stillHere || root.matches(".waiting")) return;
    root.dispatchEvent(new CustomEvent("open-link", { detail: wanted() + Date.now() }));
  }

  root.addEventListener("scene-shown", () => {
    clearTimeout(timer);
    if (wanted()) timer = setTimeout(ask, ASK_AGAIN_MS);
  });
}

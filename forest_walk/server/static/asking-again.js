// While a scene has data-again, asks for that link over and over, until another scene comes.

const ASK_AGAIN_MS = 300;

export function askAgainWhileGrowing(player) {
  const root = player.element;
  const wanted = () => root.querySelector("[data-again]")?.dataset.again;
  let timer;

  function ask() {
    if (!root.matches(".waiting")) player.open(wanted() + Date.now(), { jump: false });
  }

  root.addEventListener("scene-shown", () => {
    clearTimeout(timer);
    if (wanted()) timer = setTimeout(ask, ASK_AGAIN_MS);
  });
}

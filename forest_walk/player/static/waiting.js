// Says so when an answer does not come, and asks again once a lost server is back.

const CHECK_MS = 2000;
const PATIENCE_MS = 20_000;
const RELOAD = "<button data-reload>Reload</button>";
const GONE = `The server cannot be reached. This page will carry on when it is back. ${RELOAD}`;
const SLOW = `This is taking longer than it should. You can wait, or reload this step. ${RELOAD}`;

// Watches until the function that it returns is called.
export function watch(player, healthAddress, askAgain) {
  const began = Date.now();
  let timer = setTimeout(check, CHECK_MS);
  let said = null;
  let wasGone = false;

  async function check() {
    const asking = fetch(healthAddress, { cache: "no-store", signal: AbortSignal.timeout(5 * CHECK_MS) });
    const there = await asking.then((response) => response.ok, () => false);
    if (!timer) return;
    wasGone ||= !there;
    // Streamlit drops a request made before it has reconnected, so one more try is not enough.
    if (there && wasGone) askAgain();
    const trouble = there ? Date.now() - began > PATIENCE_MS && SLOW : GONE;
    // Nobody is waiting for scenes that were only asked for ahead of time.
    const notice = (player.element.matches(".waiting, .busy") && trouble) || null;
    if (notice !== said || !player.element.matches(".stalled")) player.stall((said = notice));
    timer = setTimeout(check, CHECK_MS);
  }

  return () => {
    timer = clearTimeout(timer);
    player.stall(null);
  };
}

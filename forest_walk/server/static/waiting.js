// Sends a request again until it is answered, and says so when the wait is long.

const CHECK_MS = 1000;
const LONGEST_GAP_MS = 8000;
const PATIENCE_MS = 20_000;
const RELOAD = "<button data-reload>Reload</button>";
const GONE = `The server cannot be reached. This page will carry on when it is back. ${RELOAD}`;
const SLOW = `This is taking longer than it should. You can wait, or reload this step. ${RELOAD}`;

// Watches until the function that it returns is called.
export function watch(player, healthAddress, sendAgain) {
  const began = Date.now();
  let timer = setTimeout(check, CHECK_MS);
  let said = null;
  let [gap, due] = [CHECK_MS, began];

  async function check() {
    const asking = fetch(healthAddress, { cache: "no-store", signal: AbortSignal.timeout(LONGEST_GAP_MS) });
    const there = await asking.then((response) => response.ok, () => false);
    if (!timer) return;
    // Streamlit drops a request without a word while its socket is down, even if the server is well.
    if (!there) [gap, due] = [CHECK_MS, began];
    else if (Date.now() >= due) {
      sendAgain();
      [gap, due] = [Math.min(1.5 * gap, LONGEST_GAP_MS), Date.now() + gap];
    }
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

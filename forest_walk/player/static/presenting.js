// Present: the stage alone, full screen, in large type.

import { moveFocus } from "./focus.js";

export function togglePresenting(root) {
  const presenting = root.classList.toggle("presenting");
  document.documentElement.toggleAttribute("data-presenting", presenting);
  // Where full screen is refused, as in some frames, the large type is still worth having.
  if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  // The button that was pressed is now hidden.
  moveFocus(root.querySelector(".narration"));
}

export function stopPresenting(root) {
  if (root.classList.contains("presenting")) togglePresenting(root);
}

// Keeps the keyboard's place when the scene changes under it.

const PARTS = ".panel, .panels, .rail, .footer, .header";

export function moveFocus(element) {
  if (!element.matches("button, a[href], [tabindex]")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// Call before a change, and call the result after it.
export function holdFocus(root) {
  const held = document.activeElement;
  if (!root.contains(held)) return () => {};
  const around = [];
  for (let part = held; (part = part.parentElement.closest(PARTS)); ) around.push(part);
  return () => {
    // A disabled button cannot hold the focus. One that only says so can, and leads nowhere.
    if (held.matches("button:disabled")) Object.assign(held, { disabled: false, ariaDisabled: "true" });
    const usable = held.isConnected && !held.disabled;
    if (usable && document.activeElement === held && !held.matches("a:not([href]), .panel, .panel-body")) return;
    if (usable && held.matches("input, select, textarea, summary")) return held.focus({ preventScroll: true });
    moveFocus(usable ? held : (around.find((part) => part.isConnected) ?? root.querySelector(".narration")));
  };
}

// Greys out whatever leads where this visitor cannot go: past a lock, or out of an exported file.

import { LINKS, linkOf, valuesOf, withValues } from "./library.js";

export function greyOut(root, scene, offers) {
  const locked = (link) => {
    const [before, after] = [scene.link, link].map(valuesOf);
    return scene.locked.some((name) => before.get(name) !== after.get(name));
  };
  const open = (link) => !locked(link) && (offers?.(link) ?? true);
  for (const element of root.querySelectorAll(`${LINKS}, [data-go]`)) {
    if (open(linkOf(element))) continue;
    element.setAttribute("aria-disabled", "true");
    for (const name of ["href", "data-go"]) element.removeAttribute(name);
  }
  for (const control of root.querySelectorAll("[data-slot] [name], .panels [name]")) {
    const any = withValues(scene.link, [[control.name, "any"]]);
    if (!control.matches("[data-steps]") && !open(any)) control.disabled = true;
  }
  for (const hint of offers ? root.querySelectorAll(".panel .how") : []) {
    hint.hidden = !hint.closest(".panel").querySelector(".panel-body :is([href], [data-go], [name]:enabled)");
  }
  if (offers && !offers(null)) root.querySelectorAll("[data-task]").forEach((button) => button.remove());
}

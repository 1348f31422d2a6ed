// The header's menus, and the drawer that holds them on a small screen.

const OPEN = ".menu[open], .drawer[open]";

export const isTabbing = () => Boolean(document.querySelector(".player.tabbing"));

// The drawer holds the rest of the header.
const extentOf = (menu) => (menu.matches(".drawer") ? menu.parentElement : menu);

// All but those that hold `kept`.
export function closeMenus(root, kept) {
  for (const menu of [...root.querySelectorAll(OPEN)].reverse()) {
    if (extentOf(menu).contains(kept ?? null)) continue;
    if (extentOf(menu).contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

// Moves the focus down or up the open menu. False if none is open.
export function moveInMenu(root, way) {
  const menu = [...root.querySelectorAll(OPEN)].at(-1);
  if (!menu) return false;
  const items = [...extentOf(menu).querySelectorAll("summary, a[href], button, input, select, [tabindex]")];
  const shown = items.filter((item) => !item.closest("details:not([open]) > :not(summary)") && item.offsetParent);
  root.classList.add("tabbing");
  shown.at((Math.max(0, shown.indexOf(document.activeElement)) + way) % shown.length).focus();
  return true;
}

// For hosts that keep the link after the #.

// Scenes write links as paths. One that is about to be copied, or opened in a new tab, must not be.
export function addressLinks(root) {
  for (const type of ["pointerover", "pointerdown", "focusin", "keydown"]) {
    root.addEventListener(type, ({ target }) => {
      const link = target.closest("a[href^='./']");
      link?.setAttribute("href", `#${link.getAttribute("href").slice(2)}`);
    });
  }
}

// Keeps which pages this browser has reached the end of.
//
//   data-part="page"   on an element that gets the class "finished" once that page is
//   data-unfinish      on a button that clears them all

import { pageOf } from "./library.js";
import { stored } from "./storage.js";

const finished = stored("forest-walk-finished");

function mark(root) {
  for (const part of root.querySelectorAll("[data-part]")) {
    part.classList.toggle("finished", part.dataset.part in finished.load());
  }
}

export function keepFinished(root) {
  root.addEventListener("scene-shown", ({ detail }) => {
    if (detail.isEnd) finished.save({ ...finished.load(), [pageOf(root.dataset.link)]: true });
    mark(root);
  });
  root.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-unfinish]")) return;
    finished.save({});
    mark(root);
  });
}

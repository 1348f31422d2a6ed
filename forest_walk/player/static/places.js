// Where a link or a button leads, given what the visitor has done on the way.
//
//   data-resumes   on a row of links: each leads back to where the visitor last was under it
//   data-lasting   link values that the header and other pages know nothing of, and must not lose

import { linkOf, pageOf, valuesOf, withValues } from "./library.js";
import { stored } from "./storage.js";

const lastPlaces = new Map(); // by the link that leads there
const lastingValues = stored("forest-walk-work", "sessionStorage"); // by page

export function notePlace(root, link) {
  for (const here of root.querySelectorAll("[data-resumes] a[aria-current][href]")) {
    const sameTable = valuesOf(linkOf(here)).get("data") === valuesOf(link).get("data");
    if (sameTable) lastPlaces.set(linkOf(here), link);
  }
  const lasting = root.querySelector("[data-lasting]");
  if (lasting) lastingValues.save({ ...lastingValues.load(), [pageOf(link)]: lasting.dataset.lasting });
}

export function destination(control, from) {
  const link = linkOf(control);
  const resumed = control.matches("[data-resumes] a:not([aria-current])") && lastPlaces.get(link);
  if (!link || (pageOf(link) === pageOf(from) && !control.closest(".header"))) return resumed || link;
  const lacking = ([name]) => !valuesOf(resumed || link).has(name);
  return withValues(resumed || link, [...new URLSearchParams(lastingValues.load()[pageOf(link)])].filter(lacking));
}

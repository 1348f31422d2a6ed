// Present: the stage alone, full screen, in type as large as will fit.

import { moveFocus } from "./focus.js";
import { scrolls } from "./scrolling.js";

const narrowScreen = matchMedia("(max-aspect-ratio: 3/2)");
const ZOOMS = [1.35, 1.2, 1.1, 1, 0.9, 0.8];
const LARGEST_ZOOM = { usual: 1.35, large: 1.2 }; // any more would rival the narration
const NARROWEST = 18.5; // rem. Zoomed further, a panel would wrap its lines to shreds
const SMALLEST_REM = 16; // px
const lastZooms = new Map(); // by the panel's title
let twoPanels; // the presenter's choice, if they have made one

export function togglePresenting(root) {
  const presenting = root.classList.toggle("presenting");
  // Where full screen is refused, as in some frames, the large type is still worth having.
  if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  dispatchEvent(new Event("resize"));
  // The button that was pressed is now hidden.
  moveFocus(root.querySelector(".narration"));
}

export function stopPresenting(root) {
  if (root.classList.contains("presenting")) togglePresenting(root);
}

// Two panels in large type, or three in smaller.
export function setLargeType(root, large = document.documentElement.dataset.presenting !== "large") {
  if (!root.classList.contains("presenting")) return;
  twoPanels = large;
  dispatchEvent(new Event("resize"));
}

// While stepping, a panel starts from the zoom it last had, which is quick and keeps its type steady.
export function fitStage(root, { stepping } = {}) {
  if (!stepping) lastZooms.clear();
  const page = document.documentElement;
  const columns = [...root.querySelector(".panels").children];
  if (root.classList.contains("presenting")) {
    const type = (twoPanels ?? narrowScreen.matches) ? "large" : "usual";
    if (page.dataset.presenting !== type) page.dataset.presenting = type;
    zoomToFit(columns, LARGEST_ZOOM[type]);
  } else if (page.dataset.presenting) {
    delete page.dataset.presenting;
    for (const column of columns) setZoom(column, 1);
  }
}

// Trees and charts size themselves. The other columns try each zoom together, from the largest,
// so that the page is laid out once a zoom and not once a column.
function zoomToFit(columns, largest) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const limit = (column) => lastZooms.get(titleOf(column)) ?? Math.max(1, column.clientWidth / rem / NARROWEST);
  let unfitted = columns.filter((column) => !column.querySelector(".tree, .chart, .plane-board"));
  for (const column of columns) if (!unfitted.includes(column)) setZoom(column, 1);
  const limits = new Map(unfitted.map((column) => [column, limit(column)]));
  for (const zoom of ZOOMS.filter((zoom) => zoom <= largest && zoom * rem >= SMALLEST_REM)) {
    const trying = unfitted.filter((column) => zoom <= limits.get(column));
    for (const column of trying) setZoom(column, zoom);
    unfitted = unfitted.filter((column) => !trying.includes(column) || overflows(column));
  }
}

const titleOf = (column) => column.querySelector(".panel-title")?.textContent.replace(/\d+/g, "");

function setZoom(column, zoom) {
  lastZooms.set(titleOf(column), zoom);
  column.style.setProperty("--zoom", zoom);
  column.classList.toggle("enlarged", zoom > 1);
}

// Larger type is not worth a name cut short, or a box that spills into its neighbour.
function overflows(column) {
  const all = (selector) => [...column.querySelectorAll(selector)];
  const spills = (box) => box.scrollWidth > box.clientWidth + 2;
  return all(".panel-body").some(scrolls) || (column.matches(".enlarged") && all("div, p, .answer").some(spills));
}

// Draws the plotly figures that a scene carries. The library is fetched only for a page with charts.

import { showPointed } from "./pointing.js";

const WARM_UP_MS = 200;
let library;
const drawn = new Map();
const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => draw(target)));

function loadPlotly() {
  library ??= new Promise((resolve) => {
    if (window.Plotly) return resolve(); // an exported file brings its own
    const src = new URL("plotly.min.js", import.meta.url);
    const onerror = () => resolve((library = undefined)); // so that the next step tries again
    document.head.append(Object.assign(document.createElement("script"), { src, onload: resolve, onerror }));
  });
  return library;
}

// The library's first chart is by far its slowest, so one is drawn unseen while the visitor reads.
async function warmUp() {
  if (library) return;
  await loadPlotly();
  if (window.Plotly) Plotly.purge(await Plotly.react(document.createElement("div"), [{ y: [0, 1] }], {}, { displayModeBar: false }));
}

export async function drawCharts(root) {
  showPointed(root);
  if (!drawn.size && !root.querySelector("[data-figure]")) {
    if (root.querySelector("[data-charts-ahead]")) setTimeout(warmUp, WARM_UP_MS);
    return;
  }
  await loadPlotly();
  if (root.classList.toggle("chartless", !window.Plotly)) return;
  for (const [chart, { canvas }] of drawn) {
    if (root.contains(chart) && chart.contains(canvas)) continue;
    Plotly.purge(canvas);
    resizes.unobserve(chart);
    drawn.delete(chart);
  }
  root.querySelectorAll("[data-figure]").forEach(draw);
}

function draw(chart) {
  if (!chart.dataset.figure || !chart.clientWidth) return;
  // Figures are sized for 16 px type, and grow with the rest of the stage on a large screen.
  const scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const [width, height] = [chart.clientWidth / scale, chart.clientHeight / scale];
  const state = `${width} ${height} ${chart.dataset.figure}`;
  if (drawn.get(chart)?.state === state) return;
  if (!drawn.has(chart)) resizes.observe(chart);
  const canvas = drawn.get(chart)?.canvas ?? chart.appendChild(document.createElement("div"));
  const { data, layout } = JSON.parse(chart.dataset.figure);
  const traces = JSON.stringify(data);
  // Given the very arrays that it has, plotly redraws only the layout.
  const unchanged = drawn.get(chart)?.traces === traces;
  drawn.set(chart, { canvas, state, traces });
  canvas.style.transform = `scale(${scale})`;
  Plotly.react(canvas, unchanged ? canvas.data : data, { ...layout, width, height }, { displayModeBar: false });
}

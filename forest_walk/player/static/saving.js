// Saves files: those that Python made, and any tree or chart as SVG or PNG.

const PNG_SCALE = 3;
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "opacity"];
const MAP_PAINT = ["vector-effect", "shape-rendering", "stroke-linecap", "stroke-opacity"];
const FAMILY = "'Source Sans 3', Calibri, Carlito, sans-serif";
const TYPE = ["font-size", "font-weight", "text-anchor", "paint-order"];

export function saveFile({ name, type, text }) {
  save(name, new Blob([text], { type }));
}

export async function savePictures(panel, format) {
  const title = panel.querySelector("h2").textContent.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
  for (const picture of panel.querySelectorAll("svg.tree, .chart > div")) {
    const svg = picture.matches("svg") ? treeAsSvg(picture) : await chartAsSvg(picture);
    const blob = new Blob([svg], { type: "image/svg+xml" });
    save(`${title}.${format}`, format === "svg" ? blob : await asPng(blob));
  }
}

function save(download, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function chartAsSvg(canvas) {
  const { data, layout } = canvas;
  const options = { format: "svg", imageDataOnly: true, width: layout.width, height: layout.height };
  const svg = await Plotly.toImage({ data, layout: { ...layout, paper_bgcolor: "white" } }, options);
  const board = canvas.closest(".plane-board");
  return board ? withRegions(svg, board, layout) : svg;
}

// A plane's regions are pictures of their own, under and over the chart's points.
function withRegions(svg, board, { width, height, margin: { l, r, t, b } }) {
  const chart = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const paper = chart.firstElementChild;
  board.style.colorScheme = "light"; // as the saved chart is, whatever the theme
  for (const map of board.querySelectorAll(".plane-map")) {
    const copy = styledCopy(map, MAP_PAINT);
    setAll(copy, { x: l, y: t, width: width - l - r, height: height - t - b });
    if (map.closest(".plane-under")) paper.after(copy);
    else chart.append(copy);
  }
  const frame = board.querySelector(".chart").getBoundingClientRect();
  for (const label of board.querySelectorAll(".plane-label")) chart.append(...savedLabel(label, frame, width));
  board.style.colorScheme = "";
  return new XMLSerializer().serializeToString(chart);
}

function savedLabel(label, frame, width) {
  function placed(tag, original, more) {
    const [box, scale] = [original.getBoundingClientRect(), width / frame.width];
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    const [x, y] = [(box.x - frame.x) * scale, (box.y - frame.y) * scale];
    setAll(element, more(x, y, box.width * scale, box.height * scale));
    return element;
  }
  const texts = (label.children.length ? [...label.children] : [label]).map((part) => {
    const fill = part.dataset.mark ? asRgb(getComputedStyle(part.firstChild).backgroundColor) : "black";
    const type = { fill, "font-size": 13, "font-family": FAMILY, "font-weight": 600, "text-anchor": "middle" };
    const text = placed("text", part, (x, y, wide, tall) => ({ x: x + wide / 2, y: y + 0.75 * tall, ...type }));
    return Object.assign(text, { textContent: (part.dataset.mark ?? "") + part.textContent });
  });
  return [placed("rect", label, (x, y, width, height) => ({ x, y, width, height, rx: 4, fill: "white" })), ...texts];
}

// Slide programs read neither our stylesheet nor our font, so the copy carries its own styles
// and each text is held to the width that it has on screen.
function styledCopy(svg, morePaint = []) {
  const copy = svg.cloneNode(true);
  const originals = [...svg.querySelectorAll("*")];
  copy.querySelectorAll("*").forEach((element, index) => {
    const original = originals[index];
    if (original.matches(".traveller")) return element.remove();
    const style = getComputedStyle(original);
    for (const name of ["class", "style", "href"]) element.removeAttribute(name);
    if (original.matches("g")) element.setAttribute("opacity", style.opacity);
    if (style.transform !== "none") element.setAttribute("transform", style.transform);
    if (!original.matches("rect, path, circle, text, tspan")) return;
    for (const name of original.matches("text") ? [...PAINT, ...TYPE] : [...PAINT, ...morePaint]) {
      element.setAttribute(name, asRgb(style.getPropertyValue(name)));
    }
    if (original.matches("text")) {
      element.setAttribute("stroke", "none");
      element.setAttribute("textLength", original.getComputedTextLength().toFixed(1));
      element.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  });
  return copy;
}

function treeAsSvg(tree) {
  const copy = styledCopy(tree);
  const { x, y, width, height } = tree.viewBox.baseVal;
  const fill = getComputedStyle(tree.closest(".panel")).backgroundColor;
  copy.insertAdjacentHTML("afterbegin", `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`);
  copy.removeAttribute("style");
  setAll(copy, { width, height, "font-family": FAMILY });
  return new XMLSerializer().serializeToString(copy);
}

function setAll(element, attributes) {
  for (const pair of Object.entries(attributes)) element.setAttribute(...pair);
}

// Mixed colours compute to color(srgb ...), which only browsers understand.
const asRgb = (value) =>
  value.replace(/color\(srgb (\S+) (\S+) ([^ )]+)\)/, (_, ...rgb) => `rgb(${rgb.slice(0, 3).map((c) => Math.round(255 * c))})`);

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, 8000 / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

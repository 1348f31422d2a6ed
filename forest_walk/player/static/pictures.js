// A tree, a chart or a ranking as an SVG file that stands alone: in light colours, under its
// panel's title, with its legend. Slide programs read neither our stylesheet nor our font.
//
//   data-legend   [mark, name, colour] for each entry
//   data-above    the nodes from the root down to a folded tree's top

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "opacity"];
const MAP_PAINT = ["vector-effect", "shape-rendering", "stroke-linecap", "stroke-opacity"];
const TYPE = ["font-size", "font-weight", "text-anchor", "paint-order"];
const FAMILY = "'Source Sans 3', Calibri, Carlito, sans-serif";
const [MARGIN, LINE, NARROWEST] = [10, 20, 360];

export async function pictureAsSvg(picture, panel) {
  const chart = picture.matches(".chart") && (await chartAsSvg(picture.firstChild));
  panel.classList.add("in-light");
  const body = chart ? withRegions(chart, picture) : picture.matches("svg") ? treeAsSvg(picture) : barsAsSvg(picture);
  panel.classList.remove("in-light");
  return new XMLSerializer().serializeToString(captioned(body, captionOf(picture, panel)));
}

// Lines of [text, attributes] pieces.
function captionOf(picture, panel) {
  const several = picture.matches(".chart") && panel.querySelectorAll(".chart, .figures").length > 1;
  const title = several ? picture.getAttribute("aria-label") : panel.querySelector("h2").textContent;
  const subtitle = panel.querySelector(".panel-title > span").cloneNode(true);
  subtitle.querySelector(".how")?.remove();
  const legend = JSON.parse(picture.dataset.legend ?? "[]");
  return [
    [[title, { "font-weight": 700 }]],
    subtitle.textContent.split(" · ").map((part, at) => [at ? `· ${part}` : part, { fill: "dimgray" }]),
    [[(picture.matches(".tree") && panel.querySelector(".folding")?.textContent) || "", { fill: "dimgray" }]],
    legend.map(([mark, name, fill]) => [`${mark} ${name}`, { fill, "font-weight": 600 }]),
  ];
}

function captioned(body, lines) {
  const size = (name) => Number(body.getAttribute(name));
  const pen = document.createElement("canvas").getContext("2d");
  let [width, y] = [Math.max(NARROWEST, size("width")), 0];
  const texts = lines.flatMap((pieces) => {
    let x = Infinity;
    return pieces.filter(([text]) => text).map(([text, style]) => {
      pen.font = `${style["font-weight"] ?? 400} 14px ${FAMILY}`;
      const wide = pen.measureText(text).width;
      if (x + wide > width) [x, y, width] = [0, y + LINE, Math.max(width, wide)];
      const written = svgElement("text", { x: MARGIN + x, y, "font-size": 14, ...style }, text);
      x += wide + MARGIN;
      return written;
    });
  });
  setAll(body, { x: MARGIN + (width - size("width")) / 2, y: y + MARGIN });
  const paper = { width: width + 2 * MARGIN, height: size("height") + y + 2 * MARGIN };
  const frame = { ...paper, viewBox: `0 0 ${paper.width} ${paper.height}`, "font-family": FAMILY };
  return svgElement("svg", frame, svgElement("rect", { ...paper, fill: "white" }), ...texts, body);
}

async function chartAsSvg({ data, layout }) {
  const options = { format: "svg", imageDataOnly: true, width: layout.width, height: layout.height };
  const annotations = layout.annotations?.filter(({ name }) => name !== "grip");
  const svg = await Plotly.toImage({ data, layout: { ...layout, annotations } }, options);
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

// A plane's regions are pictures of their own, under and over the chart's points.
function withRegions(svg, chart) {
  const { width, height, margin } = chart.firstChild.layout;
  const [board, paper] = [chart.closest(".plane-board"), svg.firstElementChild];
  for (const map of board?.querySelectorAll(".plane-map") ?? []) {
    const copy = styledCopy(map, MAP_PAINT);
    setAll(copy, { x: margin.l, y: margin.t, width: width - margin.l - margin.r, height: height - margin.t - margin.b });
    if (map.closest(".plane-under")) paper.after(copy);
    else svg.append(copy);
  }
  const place = placing(chart, width);
  for (const label of board?.querySelectorAll(".plane-label") ?? []) {
    svg.append(svgElement("rect", { ...place(label), rx: 4, fill: "white" }));
    for (const part of label.children.length ? label.children : [label]) {
      const fill = part.dataset.mark ? groundOf(part.firstChild) : "black";
      svg.append(textIn(place(part), (part.dataset.mark ?? "") + part.textContent, "middle", { fill, "font-size": 13 }));
    }
  }
  return svg;
}

function barsAsSvg(ranking) {
  const place = placing(ranking, ranking.clientWidth);
  const bars = [...ranking.querySelectorAll(".rank-track i")].map((bar) => {
    const { borderLeftWidth, borderLeftColor } = getComputedStyle(bar);
    return svgElement("rect", { ...place(bar), fill: parseFloat(borderLeftWidth) ? borderLeftColor : groundOf(bar) });
  });
  const texts = [...ranking.querySelectorAll(".rank-name, .rank-value, .aside")].map((words) => {
    const { fontSize, fontWeight } = getComputedStyle(words);
    const squeezed = words.scrollWidth > words.clientWidth && { textLength: words.clientWidth, lengthAdjust: "spacingAndGlyphs" };
    const type = { "font-size": 0.92 * parseFloat(fontSize), "font-weight": fontWeight, ...squeezed };
    return textIn(place(words), words.textContent, words.matches(".rank-value") ? "end" : "start", type);
  });
  const last = place(ranking.lastChild);
  return svgElement("svg", { width: ranking.clientWidth, height: last.y + last.height }, ...bars, ...texts);
}

function treeAsSvg(tree) {
  const above = tree.insertBefore(svgElement("g", {}), tree.firstChild);
  above.innerHTML = tree.dataset.above ?? "";
  const [copy, view, more] = [styledCopy(tree), tree.viewBox.baseVal, above.getBBox()];
  above.remove();
  const [x, y] = [Math.min(view.x, more.x - 2), Math.min(view.y, more.y - 2)];
  const [width, height] = [Math.max(view.x + view.width, more.x + more.width + 2) - x, view.y + view.height - y];
  for (const name of ["style", "data-above", "data-legend"]) copy.removeAttribute(name);
  setAll(copy, { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  return copy;
}

// The copy carries its own styles, and each text is held to the width that it has on screen.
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
      const textLength = original.getComputedTextLength().toFixed(1);
      setAll(element, { stroke: "none", textLength, lengthAdjust: "spacingAndGlyphs" });
    }
  });
  return copy;
}

// Gives where an element lies within `frame`, if that is `width` wide.
function placing(frame, width) {
  const outer = frame.getBoundingClientRect();
  const scale = width / outer.width;
  return (element) => {
    const box = element.getBoundingClientRect();
    const [x, y] = [(box.x - outer.x + frame.scrollLeft) * scale, (box.y - outer.y + frame.scrollTop) * scale];
    return { x, y, width: box.width * scale, height: box.height * scale };
  };
}

function textIn({ x, y, width, height }, text, anchor, type) {
  const along = { start: 0, middle: 0.5, end: 1 }[anchor];
  return svgElement("text", { x: x + along * width, y: y + 0.75 * height, "text-anchor": anchor, ...type }, text);
}

function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAll(element, attributes);
  element.append(...children);
  return element;
}

function setAll(element, attributes) {
  for (const pair of Object.entries(attributes)) element.setAttribute(...pair);
}

const groundOf = (element) => asRgb(getComputedStyle(element).backgroundColor);

// Mixed colours compute to color(srgb ...), which only browsers understand.
const asRgb = (value) =>
  value.replace(/color\(srgb (\S+) (\S+) ([^ )]+)\)/, (_, ...rgb) => `rgb(${rgb.slice(0, 3).map((c) => Math.round(255 * c))})`);

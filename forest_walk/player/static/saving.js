// Saves files: those that Python made, and a panel's pictures as SVG or PNG.

import { pictureAsSvg } from "./pictures.js";

const PNG_SCALE = 3;

export function save(download, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function savePictures(panel, format) {
  const title = panel.querySelector("h2").textContent.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
  for (const picture of panel.querySelectorAll("svg.tree, .chart, .ranking")) {
    const blob = new Blob([await pictureAsSvg(picture, panel)], { type: "image/svg+xml" });
    save(`${title}.${format}`, format === "svg" ? blob : await asPng(blob));
  }
}

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, 8000 / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

// The scenes that have arrived, by link, and which ones to ask for next.

// Most jumps are followed by another, so far more is fetched only once someone starts stepping.
const NEAR = { next: 3, back: 1, single_next: 1, single_back: 1 };
const FAR = 14;
const FAR_IN_STRIDES = 4; // where one press grows a whole tree

export const pageOf = (link) => link.split("?")[0];

export const LINKS = "a:is([href^='./'], [href^='#'])";

export const linkOf = (control) => control.dataset.go ?? control.getAttribute("href")?.replace(/^(\.\/|#)/, "");

export const valuesOf = (link) => new URLSearchParams(link.split("?").slice(1).join("?"));

// The same view may be spelled with its values in any order.
function keyOf(link) {
  const values = valuesOf(link);
  values.sort();
  return `${pageOf(link)}?${values}`;
}

export function withValues(link, changes) {
  const values = valuesOf(link);
  for (const [name, value] of changes) {
    if (value === "") values.delete(name);
    else values.set(name, value);
  }
  return `${pageOf(link)}?${values}`;
}

export class Library {
  #scenes = new Map();
  #mostKept;

  constructor(mostKept = 1500) {
    this.#mostKept = mostKept;
  }

  get(link) {
    return this.#scenes.get(keyOf(link));
  }

  clear() {
    this.#scenes.clear();
  }

  add({ pieces, scenes }) {
    for (const sent of scenes) {
      const scene = { ...sent, notice: null, panels: sent.panels.map((index) => pieces[index]) };
      for (const slot of ["header", "rail", "narration", "footer"]) scene[slot] = pieces[sent[slot]];
      this.#keep(scene.link, scene);
      if (scene.alias) this.#keep(scene.alias, scene);
      // A notice is about the link that was asked for, not about the scene it led to.
      this.#keep(scene.asked, { ...scene, notice: sent.notice });
    }
  }

  // A request for whatever is missing near this scene, if anything is.
  missingAround(scene, heading) {
    const strides = ["next", "back"].includes(heading) && scene[heading] !== scene[`single_${heading}`];
    const far = strides ? FAR_IN_STRIDES : FAR;
    const gaps = Object.entries({ ...NEAR, ...(heading && { [heading]: far }) }).flatMap(([follow, reach]) => {
      const most = follow === heading ? undefined : reach;
      for (let at = scene, distance = 0; at[follow] && distance < reach; distance++) {
        const onward = this.get(at[follow]);
        if (!onward) return [{ distance, request: { links: [at[follow]], follow, most } }];
        at = onward;
      }
      return [];
    });
    if (gaps.length) return gaps.sort((a, b) => a.distance - b.distance)[0].request;
    const links = scene.likely.filter((link) => !this.get(link));
    return links.length ? { links } : null;
  }

  #keep(link, scene) {
    const key = keyOf(link);
    this.#scenes.delete(key);
    this.#scenes.set(key, scene);
    if (this.#scenes.size > this.#mostKept) this.#scenes.delete(this.#scenes.keys().next().value);
  }
}

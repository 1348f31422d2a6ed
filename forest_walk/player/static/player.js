// Shows the scene that a link names, and steps or plays from there. Python makes every scene:
// there is no mathematics and no lesson text here.

import { listen } from "./input.js";
import { Library } from "./library.js";
import { Screen } from "./screen.js";

// A change of seed redraws at once, and only then fetches its neighbours: more changes may follow.
const SETTLE_MS = 120;

export class Player {
  #host;
  #library = new Library();
  #screen = new Screen();
  #scene = null;
  #wanted = null; // a link whose scene has not been shown yet
  #moves = []; // steps taken while waiting for it
  #request = null; // the one request in flight
  #requests = Date.now();
  #playTimer = null;
  #settleTimer = null;
  playing = false;
  speed = 1;

  constructor(host) {
    this.#host = host;
    this.element = this.#screen.element;
    listen(this);
  }

  get link() {
    return this.#scene?.link;
  }

  // Where a changed setting starts from. Quick changes in a row build on one another.
  get anchor() {
    return this.#wanted ?? this.#scene.anchor;
  }

  get hasSteps() {
    return Boolean(this.#scene?.next || this.#scene?.back);
  }

  open(link) {
    this.pause();
    if (this.#host.serves(link)) this.await(link);
    else this.#host.leaveFor(link);
  }

  await(link) {
    this.#moves = [];
    this.#wanted = link;
    this.#advance();
  }

  restart(link) {
    this.pause();
    this.#moves = [];
    this.#request = null;
    this.#wanted = link;
  }

  step(direction) {
    this.pause();
    this.#moves.push(direction);
    this.#advance();
  }

  receive(message) {
    this.#library.add(message);
    if (message.id === this.#request?.id) this.#request = null;
    this.#advance();
  }

  togglePlay() {
    if (this.playing) return this.pause();
    this.#setPlaying(true);
    this.#playOn();
  }

  setSpeed(speed) {
    this.speed = speed;
    if (this.playing) this.#schedule();
  }

  pause() {
    this.#setPlaying(false);
  }

  #setPlaying(playing) {
    clearTimeout(this.#playTimer);
    this.playing = playing;
    this.element.classList.toggle("playing", playing);
  }

  #playOn() {
    if (!this.#scene?.next) return this.pause();
    this.#moves.push("next");
    this.#advance();
  }

  #schedule() {
    clearTimeout(this.#playTimer);
    if (!this.#scene.next) return this.pause();
    this.#playTimer = setTimeout(() => this.#playOn(), (1000 * this.#scene.seconds) / this.speed);
  }

  // Goes as far through the wanted link and the waiting moves as the scenes at hand allow.
  #advance() {
    let reached = null;
    while (this.#wanted || this.#moves.length) {
      this.#wanted ??= (reached ?? this.#scene)?.[this.#moves.shift()];
      if (!this.#wanted) continue;
      const scene = this.#library.get(this.#wanted);
      if (!scene) break;
      [reached, this.#wanted] = [scene, null];
    }
    const jumped = reached && ![this.#scene?.next, this.#scene?.back].includes(reached.link);
    if (reached) this.#show(reached);
    this.element.classList.toggle("waiting", Boolean(this.#wanted));
    clearTimeout(this.#settleTimer);
    if (this.#wanted) this.#fetch();
    else this.#settleTimer = setTimeout(() => this.#fetch(), jumped ? SETTLE_MS : 0);
  }

  #show(scene) {
    const neighbour = [this.#scene?.next, this.#scene?.back].includes(scene.link);
    this.#scene = scene;
    this.#screen.show(scene, { animate: neighbour, speed: this.playing ? this.speed : 1 });
    this.#host.remember(scene.link);
    if (this.playing) this.#schedule();
  }

  #fetch() {
    if (this.#request) return;
    let request = this.#wanted ? { links: [this.#wanted] } : this.#scene && this.#library.missingAround(this.#scene);
    if (!request || !this.#host.serves(request.links[0])) return;
    const follow = ["next", "back"].find((way) => this.#wanted && this.#wanted === this.#scene?.[way]);
    this.#request = { follow, ...request, id: ++this.#requests };
    this.#host.request(this.#request);
  }
}

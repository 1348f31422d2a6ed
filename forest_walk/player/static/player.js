// Shows the scene that a link names, and steps or plays from there. Python makes every scene:
// there is no mathematics and no lesson text here.

import { listen } from "./input.js";
import { Library } from "./library.js";
import { Screen } from "./screen.js";

// A change of seed redraws at once, and only then fetches its neighbours: more changes may follow.
const SETTLE_MS = 120;

export class Player {
  #host;
  #library;
  #screen = new Screen();
  #scene = null;
  #wanted = null; // a link whose scene has not been shown yet
  #moves = []; // steps taken while waiting for it
  #request = null; // the one request in flight
  #task = null; // a job for Python other than a scene, such as making a file
  #jumping = false;
  #heading = "resting";
  #requests = Date.now();
  #playTimer = null;
  #settleTimer = null;
  playing = false;
  speed = 1;

  constructor(host) {
    this.#host = host;
    this.#library = new Library(host.mostKept);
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

  // A jump is a place that the browser's Back button returns from. A drag or a step is not.
  open(link, { jump = true } = {}) {
    this.pause();
    this.#jumping ||= jump;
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
    this.#jumping = false;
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
    if (this.#request && message.id === this.#request.id) {
      this.#request = null;
      if (message.result) this.#screen.showResult(message.result);
    }
    this.#advance();
  }

  has(link) {
    return Boolean(this.#library.get(link));
  }

  // The host has no such scene, so the player stays where it is and says why.
  refuse(id, notice) {
    [this.#wanted, this.#moves] = [null, []];
    this.#screen.notify(notice);
    this.receive({ id, scenes: [] });
  }

  stall(notice) {
    this.#screen.stall(notice);
  }

  run(name, values) {
    this.pause();
    this.#task = { links: [this.link], task: { name, values } };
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
    const jumped = reached && !this.#wayTo(reached.link);
    if (reached) this.#show(reached);
    this.element.classList.toggle("waiting", Boolean(this.#wanted));
    clearTimeout(this.#settleTimer);
    this.element.classList.toggle("busy", Boolean(this.#task ?? this.#request?.task));
    if (this.#wanted || this.#task) this.#fetch();
    else this.#settleTimer = setTimeout(() => this.#fetch(), jumped ? SETTLE_MS : 0);
  }

  #wayTo(link) {
    return ["next", "back"].find((way) => link && link === this.#scene?.[way]);
  }

  #show(scene) {
    const way = this.#wayTo(scene.link);
    this.#heading = way ?? "resting";
    this.#scene = scene;
    const speed = this.playing ? this.speed : 1;
    this.#screen.show(scene, { animate: Boolean(way), speed, offers: this.#host.offers });
    this.#host.remember(scene.link, this.#jumping);
    this.#jumping = false;
    if (this.playing) this.#schedule();
  }

  #fetch() {
    if (this.#request) return;
    const request = this.#nextRequest();
    if (!request || !this.#host.serves(request.links[0])) return;
    if (request.task) this.#task = null;
    this.#request = { ...request, id: ++this.#requests };
    this.#host.request(this.#request);
  }

  #nextRequest() {
    if (this.#wanted) return { links: [this.#wanted], follow: this.#wayTo(this.#wanted) };
    // A host that says what it offers has sent all that it has.
    if (this.#host.offers || !this.#scene) return null;
    return this.#task ?? this.#library.missingAround(this.#scene, this.#heading);
  }
}

// Shows the scene that a link names, and steps or plays from there. Python makes every scene:
// there is no mathematics and no lesson text here.

import { keepFinished } from "./finished.js";
import { listen } from "./input.js";
import { Library, pageOf } from "./library.js";
import { keepProgress } from "./progress.js";
import { Screen } from "./screen.js";

// A change of seed redraws at once, and only then fetches its neighbours: more changes may follow.
const SETTLE_MS = 120;

export class Player {
  #host;
  #library;
  #screen = new Screen();
  #scene = null;
  #wanted = null; // the move whose scene has not been shown yet, with its link
  #moves = []; // those made since. Each finds its link in its turn, so it builds on the one before
  #tasks = []; // jobs for Python other than scenes, such as making a file
  #request = null; // the one request in flight
  #declined = false; // the host is too busy to send scenes ahead, so it is not asked until the next move
  #unread = null; // a notice
  #heading; // the way that the last move went, if it was a step
  #cameFrom = new Map(); // by page: the end of the page before, which a clicker has left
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
    keepProgress(this);
    keepFinished(this.element);
  }

  get link() {
    return this.#scene?.link;
  }

  // What goes before a link to make it an address.
  get site() {
    return this.#host.site ?? new URL(".", location).href;
  }

  get hasSteps() {
    return Boolean(this.#scene && ["next", "back"].some((way) => this.#stepFrom(this.#scene, way)));
  }

  // Opens the link that `find` gives for the scene on screen, if it gives one.
  //   edit    it changes something, so no later move may overtake it
  //   jump    the browser's Back button returns from it. A drag or a step is no jump
  //   source  the field that it came from. Of a field's waiting values, only the last is wanted
  go(find, { edit = false, jump = true, source } = {}) {
    this.pause();
    const editing = [this.#wanted, ...this.#moves].some((move) => move?.edit);
    if (!edit && !editing) [this.#wanted, this.#moves] = [null, []];
    if (source && this.#moves.at(-1)?.source === source) this.#moves.pop();
    this.#moves.push({ find, edit, jump, source });
    this.#advance();
  }

  open(link, options) {
    this.go(() => link, options);
  }

  // The address bar has changed, which overrules whatever was on its way.
  follow(link) {
    this.pause();
    [this.#wanted, this.#moves] = [{ link }, []];
    this.askAgain();
  }

  step(direction) {
    this.pause();
    // After a long wait for another page, a step is meant for the page that is on screen.
    const elsewhere = this.#wanted && this.#scene && pageOf(this.#wanted.link) !== pageOf(this.link);
    if (elsewhere && this.element.matches(".stalled")) {
      [this.#wanted, this.#moves] = [null, []];
      this.#host.remember(this.link, { asked: this.link });
    }
    this.#step(direction);
  }

  run(name, values) {
    this.pause();
    this.#tasks.push({ name, values });
    this.#advance();
  }

  receive(message) {
    this.#library.add(message);
    if (this.#request && message.id === this.#request.id) {
      const { task, ahead } = this.#request;
      this.#request = null;
      this.#declined = ahead && !message.scenes.length;
      if (task && message.result) {
        this.#tasks.shift();
        this.#screen.showResult(message.result, { opening: task.values.opening, last: !this.#tasks.length });
      }
    }
    this.#advance();
  }

  // The request in flight will get no answer.
  askAgain() {
    this.#request = null;
    if (this.#scene && !this.#host.serves(this.link)) this.#wanted ??= { link: this.link };
    this.#advance();
  }

  // The visitor's tables have changed, and every scene names them in its header.
  forget() {
    this.#library.clear();
  }

  has(link) {
    return Boolean(this.#library.get(link));
  }

  // The host has no such scene, so the player stays where it is and says why.
  refuse(id, notice) {
    [this.#wanted, this.#moves] = [null, []];
    this.notify(notice);
    this.receive({ id, scenes: [] });
  }

  notify(notice) {
    this.#screen.notify(notice);
  }

  stall(notice) {
    this.#screen.stall(notice);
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

  #step(direction) {
    const find = (scene) => {
      const link = this.#stepFrom(scene, direction);
      if (link && link === scene.onward) this.#cameFrom.set(pageOf(link), scene.link);
      return link;
    };
    // The browser's Back button returns to an answer as it was marked.
    this.#moves.push({ find, step: true, jump: Boolean(this.element.querySelector(".attempt [data-mark]")) });
    this.#advance();
  }

  // In Present there is nothing else to click, so the steps run on from page to page.
  #stepFrom(scene, direction) {
    if (!this.element.matches(".presenting")) return scene[direction];
    if (direction.endsWith("back")) return scene[direction] ?? this.#cameFrom.get(pageOf(scene.link));
    const onward = (this.#host.offers?.(scene.onward) ?? true) && scene.onward;
    return scene.reveal || onward || scene[direction];
  }

  #playOn() {
    if (this.#scene?.next) this.#step("next");
    else this.pause();
  }

  #schedule() {
    clearTimeout(this.#playTimer);
    if (!this.#scene.next) return this.pause();
    this.#playTimer = setTimeout(() => this.#playOn(), (1000 * this.#scene.seconds) / this.speed);
  }

  // Goes as far through the moves as the scenes at hand allow.
  #advance() {
    let [unshown, jumped] = [null, false];
    const show = () => {
      const reached = unshown;
      unshown = null;
      if (reached) jumped = !this.#show(reached);
    };
    while (this.#wanted || this.#moves.length) {
      if (!this.#wanted) {
        // Only a step after a step can be taken without showing the scene on the way.
        if (!this.#moves[0].step || unshown?.edit) show();
        const move = this.#moves.shift();
        const link = move?.find(unshown?.scene ?? this.#scene);
        if (!link) continue;
        this.#wanted = { ...move, link };
      }
      const { link, jump, edit } = this.#wanted;
      const scene = this.#host.serves(link) && this.#library.get(link);
      if (!scene) break;
      [unshown, this.#wanted] = [{ scene, asked: link, edit, jump: jump || unshown?.jump }, null];
    }
    show();
    this.element.classList.toggle("waiting", Boolean(this.#wanted));
    this.element.classList.toggle("busy", this.#tasks.length > 0);
    clearTimeout(this.#settleTimer);
    if (this.#wanted || this.#tasks.length) this.#fetch();
    else this.#settleTimer = setTimeout(() => this.#fetch(), jumped ? SETTLE_MS : 0);
  }

  #wayTo(link) {
    return ["next", "back", "single_next", "single_back"].find((way) => link && link === this.#scene?.[way]);
  }

  // Gives the direction, if it was a step.
  #show({ scene, asked, edit, jump }) {
    const way = this.#wayTo(scene.link);
    this.#heading = way;
    this.#declined = false;
    this.#scene = scene;
    const speed = this.playing ? this.speed : 1;
    const held = [this.#wanted, ...this.#moves].map((move) => move?.source);
    this.#host.remember(scene.link, { asked, jump });
    this.#screen.show(scene, { animate: Boolean(way) || scene.story, speed, offers: this.#host.offers, asked, held });
    // What is said of a change must outlast the moves that were waiting behind it.
    if (this.#unread && !scene.notice) this.notify(this.#unread);
    this.#unread = this.#moves.length > 0 && ((edit && scene.notice) || this.#unread);
    if (this.playing) this.#schedule();
    return way;
  }

  #fetch() {
    const request = !this.#request && this.#nextRequest();
    if (!request) return;
    this.#request = { ...request, id: ++this.#requests };
    this.#host.request(this.#request);
  }

  #nextRequest() {
    if (this.#wanted) return { links: [this.#wanted.link], follow: this.#wayTo(this.#wanted.link) };
    // A host that says what it offers has sent all that it has.
    if (this.#host.offers || !this.#scene) return null;
    if (this.#tasks.length) return { links: [this.link], task: this.#tasks[0] };
    const missing = !this.#declined && this.#library.missingAround(this.#scene, this.#heading);
    return missing ? { ...missing, ahead: true } : null;
  }
}

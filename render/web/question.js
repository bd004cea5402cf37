// What the page is asking. It is all in the URL, under the API's own names, with "map" for the view.
/** @import { Index, Network } from "./answers.js" */

// Browsers limit how often the history may change.
const SAVE_DELAY_MS = 250;

export class Question {
  #parameters = new URLSearchParams();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #inGesture = false;

  /**
   * @param {Index} index
   * @param {Network["opening"]} opening
   */
  constructor(index, opening) {
    this.index = index;
    this.opening = opening;
    this.load();
  }

  /** Reads the URL. What it leaves out is as the server opens. */
  load() {
    this.#inGesture = false;
    clearTimeout(this.#timer);
    const given = (this.#parameters = new URLSearchParams(location.search));
    const isAsked = ["depart", "arrive-by", "from", "to"].some((name) => given.has(name));
    for (const [name, values] of Object.entries(this.opening))
      if (!given.has(name) && (name === "date" || !isAsked)) this.set(name, values);
    if (!given.has("depart") && !given.has("arrive-by"))
      given.set(given.has("from") ? "depart" : "arrive-by", given.has("from") ? "08:00" : "09:00");
  }

  /** @param {string} name */
  get(name) {
    return this.#parameters.get(name) ?? "";
  }

  /**
   * @param {string} name
   * @param {string | string[]} values nothing removes it
   */
  set(name, values) {
    this.#parameters.delete(name);
    for (const value of [values].flat()) if (value) this.#parameters.append(name, value);
  }

  get arriving() {
    return this.#parameters.has("arrive-by");
  }

  /** The parameters that hold the time, the place that the map is about, and the other end of a journey. */
  get names() {
    return this.arriving
      ? { time: "arrive-by", place: "to", end: "from" }
      : { time: "depart", place: "from", end: "to" };
  }

  /** Swaps arriving and leaving. The time and the place stay. */
  turn() {
    const [from, to] = [this.#parameters.getAll("from"), this.#parameters.getAll("to")];
    const name = this.names.time;
    this.set(this.arriving ? "depart" : "arrive-by", this.get(name));
    this.set(name, "");
    this.set("from", to);
    this.set("to", from);
  }

  /**
   * Those parameters that the page's map takes, and also this path.
   * @param {string} path
   * @param {string} leftOut
   */
  parametersFor(path, leftOut) {
    const lists = [this.index.paths["/api/surface"], this.index.paths[path]];
    const taken = [...this.#parameters].filter(([name]) => lists.every((list) => list.includes(name)));
    return new URLSearchParams(taken.filter(([name]) => name !== leftOut));
  }

  get url() {
    const query = String(this.#parameters).replaceAll("%3A", ":").replaceAll("%2C", ",");
    return `${location.origin}${location.pathname}?${query}`;
  }

  /**
   * A change is one step of the back button, and so is a whole drag.
   * @param {boolean} [goesOn] whether more of the same drag will follow
   */
  save(goesOn = false) {
    clearTimeout(this.#timer);
    if (this.#inGesture && goesOn) this.amend();
    else if (this.#inGesture) history.replaceState(null, "", this.url);
    else if (this.url !== location.href) history.pushState(null, "", this.url);
    this.#inGesture = goesOn;
  }

  /** Brings the URL up to date, with no new step. */
  amend() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => history.replaceState(null, "", this.url), SAVE_DELAY_MS);
  }
}

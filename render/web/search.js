// A box that suggests stops as one types, after the WAI-ARIA pattern for a combobox.
/** @import { Found } from "./answers.js" */
import { get, Latest, messageOf } from "./api.js";
import { find, make, part } from "./dom.js";

/** @param {string} q @param {AbortSignal} [signal] @returns {Promise<Found[]>} */
const getStops = async (q, signal) => (await (await get("api/stops", new URLSearchParams({ q }), signal)).json()).stops;

export class Search {
  /** @type {Found[]} */
  #found = [];
  #active = -1;
  #name = "";

  /**
   * @param {string} id of the input; its list is ID-list
   * @param {boolean} showsFeeds
   * @param {(place: string) => void} onChoose
   * @param {(message: string) => void} onError
   */
  constructor(id, showsFeeds, onChoose, onError) {
    const input = (this.input = find(id, HTMLInputElement));
    this.list = part(`${id}-list`);
    this.showsFeeds = showsFeeds;
    this.onChoose = onChoose;
    this.onError = onError;
    this.requests = new Latest((/** @type {Found[]} */ found) => this.#suggest(found), onError);
    Object.assign(input, { autocomplete: "off", spellcheck: false });
    input.setAttribute("role", "combobox");
    input.setAttribute("aria-autocomplete", "list");
    input.addEventListener("input", () => {
      this.#active = -1;
      this.requests.ask((signal) => getStops(input.value, signal));
    });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("blur", () => this.#close());
    input.addEventListener("keydown", (event) => this.#press(event));
    this.list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
    this.#close();
  }

  /** Shows what is chosen, unless something else is being typed. @param {string} name */
  show(name) {
    if (document.activeElement !== this.input || this.input.value === this.#name) this.input.value = name;
    this.#name = name;
  }

  /** @param {Found[]} found */
  #suggest(found) {
    this.#found = found;
    const items = found.map((stop, i) => {
      const hasTwin = found.some((other) => other !== stop && other.name === stop.name && other.feed === stop.feed);
      const source = hasTwin ? stop.place : this.showsFeeds ? stop.feed : "";
      const item = make("li", make("small", source), make("bdi", stop.name));
      item.id = `${this.list.id}-${i}`;
      item.setAttribute("role", "option");
      item.addEventListener("click", () => this.#choose(stop.place));
      return item;
    });
    this.list.replaceChildren(...items);
    this.list.hidden = !items.length;
    this.input.setAttribute("aria-expanded", `${items.length > 0}`);
    this.#activate(-1);
  }

  /** @param {number} index */
  #activate(index) {
    this.#active = index;
    [...this.list.children].forEach((item, i) => item.setAttribute("aria-selected", `${i === index}`));
    this.input.setAttribute("aria-activedescendant", this.list.children[index]?.id ?? "");
    this.list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  #close() {
    this.requests.cancel();
    this.#suggest([]);
    this.input.value = this.#name;
  }

  /** @param {string} place */
  #choose(place) {
    this.#close();
    this.onChoose(place);
  }

  /** The list may be behind the typing. What matches no stop may be "lat,lon", or gets the server's advice. */
  async #chooseTyped() {
    const text = this.input.value.trim();
    try {
      if (text !== this.#name) this.#choose((await getStops(text))[0]?.place ?? text);
    } catch (error) {
      this.onError(messageOf(error));
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const count = this.#found.length;
    if (event.isComposing) return;
    if (event.key === "ArrowDown" && count) this.#activate((this.#active + 1) % count);
    else if (event.key === "ArrowUp" && count) this.#activate((Math.max(this.#active, 0) + count - 1) % count);
    else if (event.key === "Enter" && this.#active >= 0) this.#choose(this.#found[this.#active].place);
    else if (event.key === "Enter") void this.#chooseTyped();
    else if (event.key === "Escape") this.#close();
    else return;
    event.preventDefault();
  }
}

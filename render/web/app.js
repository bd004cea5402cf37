// Keeps the map and the panel in step with the question.
/** @import { Index, Network, Route, Surface } from "./answers.js" */
import { get, getSurface, Latest, messageOf } from "./api.js";
import { clamp } from "./camera.js";
import { followControls, inPageWords, showControls } from "./controls.js";
import { find, make, part, say } from "./dom.js";
import { followGestures } from "./gestures.js";
import { listJourney } from "./journey.js";
import { showLegend } from "./legend.js";
import { MapView } from "./map.js";
import { Question } from "./question.js";
import { Search } from "./search.js";

// A raster is asked for again once the view has been still this long.
const SETTLE_MS = 150;
const NOTICE_MS = 6000;
// What the API takes, and what is quick.
const [LEAST_SIDE, MOST_SIDE] = [200, 1600];

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** As the API's "size". @param {{ width: number, height: number }} view @param {number} fineness */
function rasterSize({ width, height }, fineness) {
  const scale = fineness * Math.min(1, MOST_SIDE / Math.max(width, height));
  return [width, height].map((side) => clamp(Math.round(side * scale), LEAST_SIDE, MOST_SIDE)).join("x");
}

export class App {
  /** @type {Map<string, string>} by source */
  #problems = new Map();
  /** The parameters of what is shown or on its way. */
  #asked = { surface: "", raster: "", route: "" };
  /** @type {Record<string, ReturnType<typeof setTimeout>>} */
  #timers = {};
  #isPicking = false;
  #isDragging = false;
  #wantsPinInView = false;
  #wantsJourneyInView = false;

  /** @param {Index} index @param {Network} network @param {Record<string, string>} shaders */
  constructor(index, network, shaders) {
    this.network = network;
    this.question = new Question(index, network.opening);
    this.map = new MapView(
      network,
      shaders,
      () => this.#moved(),
      (source, text) => this.#complain(source, text),
    );
    this.surfaces = new Latest(
      (/** @type {Surface} */ surface) => this.#showSurface(surface),
      (message) => this.#showSurface(null, message),
      (busy) => part("stage").setAttribute("aria-busy", `${busy}`),
    );
    this.routes = new Latest(
      (/** @type {Route} */ route) => this.#showRoute(route),
      (message) => this.#showRoute(null, message),
      (busy) => part("journey").setAttribute("aria-busy", `${busy}`),
    );
    this.searches = { place: this.#search("place"), end: this.#search("end") };
    const tiles = network.tiles ? ` Base map: ${new URL(network.tiles).hostname}.` : "";
    part("credit").textContent = `${network.credit}${tiles} Times are those of ${network.time_zone}.`;
    this.#listen();
    this.#open();
  }

  /** @param {"place" | "end"} role */
  #search(role) {
    const choose = (/** @type {string} */ place) => {
      this.#wantsPinInView = role === "place";
      this.#setPlace(role, place);
    };
    return new Search(role, this.network.feeds.length > 1, choose, (message) => this.#notify(message));
  }

  #listen() {
    const { map, question } = this;
    followControls(question, this.network.feeds, (goesOn) => this.#changed(goesOn));
    followGestures(part("map"), map.camera, {
      point: (pixel) => map.point(pixel),
      choose: (pixel) => this.#setPlace(this.#isPicking || !map.surface ? "place" : "end", map.placeAt(pixel)),
      isOnPin: (pixel) => map.isOnPin(pixel),
      movePin: (pixel, goesOn) => this.#setPlace("place", map.placeAt(pixel), goesOn),
    });
    /** @param {number} levels */
    const zoom = (levels) => map.camera.carry(map.camera.middle, map.camera.middle, levels);
    part("zoom-in").addEventListener("click", () => zoom(1));
    part("zoom-out").addEventListener("click", () => zoom(-1));
    part("pick").addEventListener("click", () => this.#pick(!this.#isPicking));
    part("share").addEventListener("click", () => this.#share());
    part("download").addEventListener("click", () => this.#download());
    addEventListener("popstate", () => {
      question.load();
      this.#open();
    });
  }

  #open() {
    const { camera, overlay } = this.map;
    if (!camera.restore(this.question.get("map"))) camera.frame(overlay.stops);
    this.#ask(false);
  }

  /** @param {boolean} isPicking */
  #pick(isPicking) {
    this.#isPicking = isPicking;
    part("pick").setAttribute("aria-pressed", `${isPicking}`);
    this.#notify(isPicking ? "Click the place on the map." : "");
    if (isPicking) part("map").focus();
  }

  /** @param {"place" | "end"} role @param {string} place @param {boolean} [goesOn] */
  #setPlace(role, place, goesOn) {
    this.#pick(false);
    this.#wantsJourneyInView = role === "end";
    this.question.set(this.question.names[role], place);
    this.#changed(goesOn);
  }

  /** @param {boolean} [goesOn] */
  #changed(goesOn = false) {
    this.question.save(goesOn);
    this.#ask(goesOn);
  }

  #moved() {
    this.question.set("map", this.map.camera.text);
    this.question.amend();
    clearTimeout(this.#timers.settle);
    this.#timers.settle = setTimeout(() => this.#askSurface(), SETTLE_MS);
  }

  /** A raster comes coarse first, which is quick and keeps up with a drag, and then fine. */
  #askSurface() {
    const { map, question } = this;
    const parameters = question.parametersFor("/api/surface", question.names.end);
    const surface = `${parameters}`;
    const isNew = surface !== this.#asked.surface;
    parameters.set("bbox", map.camera.box);
    parameters.set("size", rasterSize(map.camera, isNew || this.#isDragging ? 0.5 : 1));
    if (!isNew && !(map.surface?.raster && `${parameters}` !== this.#asked.raster)) return;
    Object.assign(this.#asked, { surface, raster: `${parameters}` });
    if (parameters.has(question.names.place))
      return this.surfaces.ask((signal) => getSurface(parameters, signal), this.#isDragging);
    this.surfaces.cancel();
    this.#showSurface(null);
  }

  /** A journey is for the very time asked, whatever the map's window. */
  #askRoute() {
    const parameters = this.question.parametersFor("/api/route.geojson", "window");
    parameters.set("window", "1");
    const isNew = this.#asked.route !== `${parameters}`;
    this.#asked.route = `${parameters}`;
    if (!parameters.has("from") || !parameters.has("to")) {
      this.routes.cancel();
      this.#showRoute(null);
    } else if (isNew)
      this.routes.ask(async (signal) => (await get("api/route.geojson", parameters, signal)).json(), this.#isDragging);
  }

  /** @param {boolean} isDragging */
  #ask(isDragging) {
    this.#isDragging = isDragging;
    showControls(this.question);
    this.#askSurface();
    this.#askRoute();
  }

  /** @param {Surface | null} surface @param {string} [problem] */
  #showSurface(surface, problem = "") {
    const { map, question } = this;
    if (problem) this.#asked.surface = "";
    if (surface && !map.surface && !question.get(question.names.end))
      this.#notify("Click anywhere for its journey. Drag the pin to move the place.");
    map.showSurface(surface);
    this.#complain("surface", inPageWords(problem));
    const name = map.probe.describe(surface?.place.name ?? question.get(question.names.place));
    const invitation = question.arriving ? "Where do you need to be?" : "Where do you start?";
    const title = surface?.title.replace(surface.place.name, () => name) ?? invitation;
    document.title = surface ? `${title} · bynine` : "bynine";
    part("title").textContent = title;
    part("subtitle").textContent = surface?.subtitle ?? "Click the map, or search for a stop.";
    part("assumptions").textContent = surface ? `${surface.assumptions}.` : "";
    part("warnings").replaceChildren(
      ...(surface?.warnings ?? []).map(({ message }) => make("li", inPageWords(message))),
    );
    part("legend").hidden = find("download", HTMLButtonElement).disabled = !surface;
    this.searches.place.show(capitalised(name));
    if (!surface) return;
    const isOneTime = !(Number(question.get("window") || question.index.settings.window) > 1);
    showLegend(
      surface.bands,
      this.network.colours.land,
      !isOneTime ? "" : question.arriving ? "Leave by" : "Arrive by",
    );
    const [pin] = map.overlay.pins;
    if (this.#wantsPinInView && !map.camera.shows(map.camera.pixelOf(pin))) map.camera.moveTo(pin);
    this.#wantsPinInView = false;
    if (surface.raster && !this.#isDragging) this.#askSurface();
  }

  /** @param {Route | null} route @param {string} [problem] */
  #showRoute(route, problem = "") {
    const { map, question } = this;
    if (problem) this.#asked.route = "";
    const features = route?.features.filter((feature) => feature.properties.journey === 1) ?? [];
    const legs = features.map((feature) => feature.properties);
    map.showJourney(features);
    const ends = legs.length ? [legs[0].from, legs[legs.length - 1].to] : null;
    const end = ends?.[question.arriving ? 0 : 1].name ?? question.get(question.names.end);
    this.searches.end.show(capitalised(map.probe.describe(end)));
    const excuse = problem || route?.warnings.find((warning) => warning.name === "no-journey")?.message;
    const steps = route && ends && listJourney(legs, route.time, question.arriving, map.probe.describe(ends[1].name));
    part("journey").replaceChildren(...(steps ?? (excuse ? [make("p", capitalised(inPageWords(excuse)))] : [])));
    if (this.#wantsJourneyInView) part("journey").firstElementChild?.scrollIntoView({ block: "nearest" });
    this.#wantsJourneyInView = false;
  }

  /** Shows a problem until its source takes it back. @param {string} source @param {string} text */
  #complain(source, text) {
    this.#problems.set(source, text);
    say("problem", [...this.#problems.values()].join(" ").trim());
  }

  /** Shows a message for a while. @param {string} text */
  #notify(text) {
    say("notice", text);
    clearTimeout(this.#timers.notice);
    this.#timers.notice = setTimeout(() => say("notice", ""), NOTICE_MS);
  }

  async #share() {
    try {
      await navigator.clipboard.writeText(this.question.url);
      this.#notify("The link is copied.");
    } catch {
      this.#notify("Copy the link from the address bar: it holds all that you see.");
    }
  }

  /** The picture of `bynine map`, with this view and these bands. */
  async #download() {
    const parameters = this.question.parametersFor("/api/map.png", this.question.names.end);
    parameters.set("bbox", this.map.camera.box);
    parameters.set("style", "bands");
    parameters.set("breaks", `${this.map.surface?.bands.slice(1).map((band) => band.minutes)}`);
    const title = part("title").textContent.replace(/[\u2068\u2069]/g, "");
    if (!title.includes(this.map.surface?.place.name ?? "")) parameters.set("title", title);
    this.#notify("Drawing the picture…");
    try {
      const href = URL.createObjectURL(await (await get("api/map.png", parameters)).blob());
      Object.assign(document.createElement("a"), { href, download: "bynine.png" }).click();
      setTimeout(() => URL.revokeObjectURL(href), NOTICE_MS);
      this.#notify("");
    } catch (error) {
      this.#notify(`No picture: ${messageOf(error)}`);
    }
  }
}

// The map's layers, and the tooltip on them.
/** @import { Feature, Network, Surface } from "./answers.js" */
/** @import { Point } from "./camera.js" */
import { messageOf } from "./api.js";
import { Camera, clamp } from "./camera.js";
import { find, make, part } from "./dom.js";
import { gap } from "./gestures.js";
import { Heatmap } from "./heatmap.js";
import { Overlay } from "./overlay.js";
import { Probe, spotAt } from "./probe.js";
import { Tiles } from "./tiles.js";

const PIN_GRIP_PIXELS = 18;

export class MapView {
  /** @type {Surface | null} */
  surface = null;
  /** @type {Heatmap | null} */
  #heatmap = null;
  /** @type {Point | null} */
  #pointed = null;
  #frame = 0;
  #isHeatmapStale = true;

  /**
   * @param {Network} network
   * @param {Record<string, string>} shaders
   * @param {() => void} onMove
   * @param {(source: string, message: string) => void} onProblem "" once it has gone
   */
  constructor(network, shaders, onMove, onProblem) {
    const [map, canvas, [lat, lon]] = [part("map"), find("heatmap", HTMLCanvasElement), network.stops[0]];
    const camera = (this.camera = new Camera({ lat, lon }, () => {
      this.#redraw(true);
      this.point(this.#pointed);
      onMove();
    }));
    this.probe = new Probe(network.stops);
    this.overlay = new Overlay(find("overlay", HTMLCanvasElement), network, camera);
    const onTile = (/** @type {boolean} */ loaded) => onProblem("tiles", loaded ? "" : "The base map did not load.");
    this.tiles = network.tiles ? new Tiles(part("tiles"), network.tiles, camera, onTile) : null;
    map.classList.toggle("tiled", Boolean(this.tiles));

    const startHeatmap = () => {
      try {
        this.#heatmap = new Heatmap(canvas, shaders, network, camera);
        this.showSurface(this.surface);
        onProblem("graphics", "");
      } catch (error) {
        onProblem("graphics", messageOf(error));
      }
    };
    startHeatmap();
    canvas.addEventListener("webglcontextrestored", startHeatmap);
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // asks to have it back
      this.#heatmap = null;
      onProblem("graphics", "The browser has stopped its graphics. If the map does not come back, reload the page.");
    });

    const measure = () => Object.assign(camera, { width: map.clientWidth || 1, height: map.clientHeight || 1 });
    measure();
    new ResizeObserver(() => {
      if (camera.width !== map.clientWidth || camera.height !== map.clientHeight) measure().moveTo(camera.centre);
    }).observe(map);
  }

  /** @param {Surface | null} surface */
  showSurface(surface) {
    this.surface = surface;
    this.#heatmap?.show(surface);
    this.overlay.pins = surface?.place.at.map(([lat, lon]) => this.camera.project(lat, lon)) ?? [];
    this.#redraw(true);
    this.point(this.#pointed);
  }

  /** @param {Feature[]} legs */
  showJourney(legs) {
    this.overlay.legs = legs;
    this.#redraw(false);
  }

  /** @param {Point} pixel */
  isOnPin(pixel) {
    return this.overlay.pins.some((pin) => gap(this.camera.pixelOf(pin), pixel) < PIN_GRIP_PIXELS);
  }

  /** As the API's "lat,lon". @param {Point} pixel */
  placeAt(pixel) {
    const { lat, lon } = spotAt(this.surface, this.camera.pointAt(pixel));
    return `${lat.toFixed(6)},${lon.toFixed(6)}`;
  }

  /** Tells the minutes there. @param {Point | null} pixel */
  point(pixel) {
    this.#pointed = pixel;
    const [tooltip, { camera, surface }] = [part("tooltip"), this];
    const minutes = pixel && surface && this.probe.minutesAt(surface, camera.pointAt(pixel));
    tooltip.hidden = minutes === null;
    if (!pixel || minutes === null) return;
    const near = this.probe.nameNear(spotAt(surface, camera.pointAt(pixel)));
    tooltip.replaceChildren(make("b", isFinite(minutes) ? `${minutes} min` : "Not reached"), near && ` near ${near}`);
    const x = clamp(pixel.x + 14, 0, camera.width - tooltip.offsetWidth - 4);
    tooltip.style.translate = `${x}px ${Math.max(pixel.y - tooltip.offsetHeight - 12, 0)}px`;
  }

  /** @param {boolean} withHeatmap */
  #redraw(withHeatmap) {
    this.#isHeatmapStale ||= withHeatmap;
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#isHeatmapStale) this.#heatmap?.draw();
      this.#isHeatmapStale = false;
      this.tiles?.draw();
      this.overlay.draw();
    });
  }
}

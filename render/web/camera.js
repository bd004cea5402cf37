// What the map shows, in Web Mercator. Its points are in radians of the equator, with y to the north; its
// pixels are those of CSS, from the top left.
/** @import { Coordinate } from "./answers.js" */
/** @typedef {{ x: number, y: number }} Point */

export const EARTH_RADIUS_M = 6371008.8;
export const RADIANS = Math.PI / 180;
export const TILE_PIXELS = 256;
const TURN = 2 * Math.PI;
const [LEAST_ZOOM, MOST_ZOOM] = [5, 18];
// The API takes no box beyond this latitude.
const MOST_LAT = 85;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number} angle */
const wrap = (angle) => angle - TURN * Math.round(angle / TURN);

/** @param {Point} point @returns {Coordinate} */
export const coordinateOf = ({ x, y }) => ({ lat: Math.atan(Math.sinh(y)) / RADIANS, lon: wrap(x) / RADIANS });

export class Camera {
  width = 1;
  height = 1;
  zoom = LEAST_ZOOM;

  /**
   * @param {Coordinate} home longitudes are taken within half a turn of it
   * @param {() => void} onMove
   */
  constructor(home, onMove) {
    this.home = { x: home.lon * RADIANS, y: Math.asinh(Math.tan(home.lat * RADIANS)) };
    this.centre = this.home;
    this.onMove = onMove;
  }

  /** The size of a pixel. */
  get step() {
    return TURN / TILE_PIXELS / 2 ** this.zoom;
  }

  get metresPerPixel() {
    return (EARTH_RADIUS_M * this.step) / Math.cosh(this.centre.y);
  }

  get middle() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** @param {number} lat @param {number} lon @returns {Point} */
  project(lat, lon) {
    const y = Math.asinh(Math.tan(clamp(lat, -MOST_LAT, MOST_LAT) * RADIANS));
    return { x: this.home.x + wrap(lon * RADIANS - this.home.x), y };
  }

  /** @param {Point} point @returns {Point} */
  pixelOf({ x, y }) {
    const { centre, middle, step } = this;
    return { x: middle.x + (x - centre.x) / step, y: middle.y - (y - centre.y) / step };
  }

  /** @param {Point} pixel @returns {Point} */
  pointAt({ x, y }) {
    const { centre, middle, step } = this;
    return { x: centre.x + (x - middle.x) * step, y: centre.y - (y - middle.y) * step };
  }

  /** @param {Point} pixel */
  shows({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Point} centre @param {number} [zoom] */
  moveTo({ x, y }, zoom = this.zoom) {
    this.zoom = clamp(zoom, LEAST_ZOOM, MOST_ZOOM);
    this.centre = { x: clamp(x, this.home.x - Math.PI, this.home.x + Math.PI), y: clamp(y, -3, 3) };
    this.onMove();
  }

  /**
   * Brings what is at one pixel to another, and zooms about it.
   * @param {Point} from @param {Point} to @param {number} [levels]
   */
  carry(from, to, levels = 0) {
    const held = this.pointAt(from);
    this.zoom = clamp(this.zoom + levels, LEAST_ZOOM, MOST_ZOOM);
    const under = this.pointAt(to);
    this.moveTo({ x: this.centre.x + held.x - under.x, y: this.centre.y + held.y - under.y });
  }

  /** Frames the points, less a few strays. @param {Point[]} points */
  frame(points) {
    const strays = Math.floor(points.length / 500);
    const [[west, east], [south, north]] = [points.map((p) => p.x), points.map((p) => p.y)].map((values) => {
      const sorted = Float64Array.from(values).sort();
      return [sorted[strays], sorted[sorted.length - 1 - strays]];
    });
    const step = Math.max((east - west) / (0.88 * this.width), (north - south) / (0.72 * this.height));
    const zoom = Math.min(Math.log2(TURN / TILE_PIXELS / step), 14);
    this.moveTo({ x: (west + east) / 2, y: (south + north) / 2 }, zoom);
  }

  /** As the API's "bbox". */
  get box() {
    const southWest = coordinateOf(this.pointAt({ x: 0, y: this.height }));
    const northEast = coordinateOf(this.pointAt({ x: this.width, y: 0 }));
    const edges = [southWest.lon, Math.max(southWest.lat, -MOST_LAT), northEast.lon, Math.min(northEast.lat, MOST_LAT)];
    return edges.map((degrees) => degrees.toFixed(9)).join();
  }

  /** "lat,lon,zoom" */
  get text() {
    const { lat, lon } = coordinateOf(this.centre);
    return `${lat.toFixed(5)},${lon.toFixed(5)},${this.zoom.toFixed(2)}`;
  }

  /** False, with no move, if the text is no view. @param {string} text */
  restore(text) {
    const [lat, lon, zoom] = text.split(",").map(Number);
    const isView = [lat, lon, zoom].every(Number.isFinite);
    if (isView) this.moveTo(this.project(lat, lon), zoom);
    return isView;
  }
}

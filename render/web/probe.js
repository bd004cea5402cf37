// What there is to say of one spot: its travel time, by the model's own arithmetic, and the nearest stop.
/** @import { Coordinate, Network, Raster, Surface } from "./answers.js" */
/** @import { Point } from "./camera.js" */
import { coordinateOf, EARTH_RADIUS_M, RADIANS } from "./camera.js";

const NEAR_M = 1500;

/** On the unit sphere. @param {[number, number, ...unknown[]]} coordinate */
function positionOf([lat, lon]) {
  const cosine = Math.cos(lat * RADIANS);
  return [cosine * Math.cos(lon * RADIANS), cosine * Math.sin(lon * RADIANS), Math.sin(lat * RADIANS)];
}

/** @param {number[]} a @param {number[]} b */
function metresBetween(a, b) {
  const chord = Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
  return 2 * EARTH_RADIUS_M * Math.asin(Math.min(1, chord / 2));
}

/** @param {Raster} raster @param {Point} point */
function cellOf({ west, north, step, width, height }, { x, y }) {
  const [column, row] = [Math.floor((x - west) / step), Math.floor((north - y) / step)];
  if (column < 0 || row < 0 || column >= width || row >= height) return null;
  return { index: row * width + column, x: west + (column + 0.5) * step, y: north - (row + 0.5) * step };
}

/**
 * The coordinate that stands for a point, rounded as in a URL: the minutes shown are those of exactly this.
 * @param {Surface | null} surface @param {Point} point @returns {Coordinate}
 */
export function spotAt(surface, point) {
  const { lat, lon } = coordinateOf((surface?.raster && cellOf(surface.raster, point)) ?? point);
  return { lat: Number(lat.toFixed(6)), lon: Number(lon.toFixed(6)) };
}

export class Probe {
  /** @param {Network["stops"]} stops */
  constructor(stops) {
    this.stops = stops;
    this.positions = stops.map(positionOf);
  }

  /**
   * Whole minutes: Infinity if it is not reached, and null if the raster does not cover it yet.
   * @param {Surface} surface @param {Point} point
   */
  minutesAt(surface, point) {
    const cell = surface.raster && cellOf(surface.raster, point);
    if (surface.raster && !cell) return null;
    const seconds = cell ? surface.raster?.seconds[cell.index] : this.#coneSeconds(surface, spotAt(surface, point));
    const whole = Math.ceil((seconds ?? Infinity) - 1e-6);
    return whole <= surface.limit_seconds ? Math.floor(Math.max(whole, 0) / 60) : Infinity;
  }

  /** @param {Surface} surface @param {Coordinate} spot */
  #coneSeconds({ cones, place, seconds_per_m }, { lat, lon }) {
    const here = positionOf([lat, lon]);
    let best = Infinity;
    /** @param {number[]} position @param {number | null} seconds */
    const walkFrom = (position, seconds) => {
      if (!cones || seconds === null || seconds >= best) return;
      const metres = metresBetween(here, position);
      if (metres <= cones.radius_m) best = Math.min(best, seconds + metres * seconds_per_m);
    };
    place.at.forEach((at) => walkFrom(positionOf(at), 0));
    cones?.seconds.forEach((seconds, stop) => walkFrom(this.positions[stop], seconds));
    return best;
  }

  /** The nearest stop's name, or "" if none is near. @param {Coordinate} spot */
  nameNear({ lat, lon }) {
    const here = positionOf([lat, lon]);
    let [least, name] = [NEAR_M, ""];
    this.positions.forEach((position, stop) => {
      const metres = metresBetween(here, position);
      if (metres < least) [least, name] = [metres, this.stops[stop][2]];
    });
    return name;
  }

  /** A place that is only "lat,lon" is named after the nearest stop. @param {string} name */
  describe(name) {
    const match = /^(-?[\d.]+),(-?[\d.]+)$/.exec(name);
    const near = match && this.nameNear({ lat: Number(match[1]), lon: Number(match[2]) });
    return near ? `a spot near ${near}` : name;
  }
}

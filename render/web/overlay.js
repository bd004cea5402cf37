// What is drawn over the colours: names, the journey, the pin and the scale.
/** @import { Feature, Network } from "./answers.js" */
/** @import { Camera, Point } from "./camera.js" */

/** @typedef {Point & { name: string }} Landmark */
/** @typedef {{ x: number, y: number, width: number }} Room */

// Below this size of a pixel, every stop is shown.
const ALL_STOPS_M = 2.5;
const LINE_PIXELS = 16;

export class Overlay {
  /** @type {Point[]} */
  pins = [];
  /** @type {Feature[]} */
  legs = [];

  /** @param {HTMLCanvasElement} canvas @param {Network} network @param {Camera} camera */
  constructor(canvas, network, camera) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.camera = camera;
    this.ink = network.colours.ink;
    const placed = (/** @type {[number, number, string, ...unknown[]]} */ [lat, lon, name]) => ({
      ...camera.project(lat, lon),
      name,
    });
    this.landmarks = [...network.landmarks].sort((a, b) => b[3] - a[3]).map(placed);
    this.stops = network.stops.map(placed);
  }

  draw() {
    const { pen, camera } = this;
    pen.canvas.width = Math.round(camera.width * devicePixelRatio);
    pen.canvas.height = Math.round(camera.height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
    this.#drawLegs();
    /** @type {Room[]} */
    const taken = this.pins.map((pin) => ({ ...camera.pixelOf(pin), width: 0 }));
    pen.font = "600 12px system-ui, sans-serif";
    this.#drawNames(this.landmarks, taken, 3.5, 1.6 * LINE_PIXELS);
    pen.font = "11px system-ui, sans-serif";
    if (camera.metresPerPixel < ALL_STOPS_M) this.#drawNames(this.stops, taken, 2.5, LINE_PIXELS);
    this.#drawLegEnds();
    for (const pin of this.pins) {
      this.#drawDot(camera.pixelOf(pin), 10, "#fff", 3);
      this.#drawDot(camera.pixelOf(pin), 3, this.ink, 2);
    }
    this.#drawScale();
  }

  /** @param {string} colour @param {number} width */
  #stroke(colour, width) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** @param {Point} pixel @param {number} radius @param {string} colour @param {number} rim */
  #drawDot({ x, y }, radius, colour, rim) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(this.pen, { fillStyle: colour }).fill();
    this.#stroke(this.ink, rim);
  }

  /** @param {string} text @param {number} x @param {number} y */
  #drawText(text, x, y) {
    Object.assign(this.pen, { strokeStyle: "#ffffffe0", lineWidth: 3.5, fillStyle: this.ink });
    this.pen.strokeText(text, x, y);
    this.pen.fillText(text, x, y);
  }

  /**
   * Those that find room, in order.
   * @param {Landmark[]} landmarks @param {Room[]} taken @param {number} radius @param {number} clearance
   */
  #drawNames(landmarks, taken, radius, clearance) {
    /** @param {Room} room */
    const isFree = ({ x, y, width }) =>
      taken.every(
        (other) =>
          Math.abs(other.y - y) > clearance || x > other.x + other.width + clearance || other.x > x + width + clearance,
      );
    for (const landmark of landmarks) {
      const pixel = this.camera.pixelOf(landmark);
      if (!this.camera.shows(pixel) || !isFree({ ...pixel, width: 0 })) continue;
      const room = { ...pixel, width: this.pen.measureText(landmark.name).width + radius };
      if (!isFree(room) || room.x + room.width > this.camera.width) continue;
      taken.push(room);
      this.#drawDot(pixel, radius, "#fff", 1.4);
      this.#drawText(landmark.name, pixel.x + radius + 4, pixel.y - radius - 3);
    }
  }

  /** @param {number} lat @param {number} lon */
  #pixelOf(lat, lon) {
    return this.camera.pixelOf(this.camera.project(lat, lon));
  }

  #drawLegs() {
    const { pen } = this;
    for (const { geometry, properties } of this.legs) {
      if (geometry.type === "Point") continue;
      pen.beginPath();
      for (const [lon, lat] of geometry.type === "LineString" ? geometry.coordinates : geometry.coordinates.flat())
        pen.lineTo(this.#pixelOf(lat, lon).x, this.#pixelOf(lat, lon).y);
      const isRide = properties.kind === "ride";
      pen.setLineDash(isRide ? [] : [0, 9]);
      this.#stroke("#fff", isRide ? 13 : 8);
      this.#stroke(this.ink, isRide ? 9 : 5);
      if (isRide) this.#stroke(properties.route_color ?? "#fff", 4.5);
      pen.setLineDash([]);
    }
  }

  #drawLegEnds() {
    for (const { properties: leg } of this.legs)
      for (const end of [leg.from, leg.to])
        this.#drawDot(this.#pixelOf(end.lat, end.lon), end.stop_id === undefined ? 7 : 5, "#fff", 2.5);
  }

  #drawScale() {
    const { pen, camera } = this;
    const most = 90 * camera.metresPerPixel;
    const unit = 10 ** Math.floor(Math.log10(most));
    const metres = unit * ([5, 2].find((times) => unit * times <= most) ?? 1);
    const [right, y] = [camera.width - 16, camera.height - (camera.height > 600 ? 104 : 64)];
    pen.beginPath();
    pen.lineTo(right - metres / camera.metresPerPixel, y);
    pen.lineTo(right, y);
    this.#stroke("#ffffffe0", 5);
    this.#stroke(this.ink, 2);
    pen.textAlign = "right";
    this.#drawText(metres < 1000 ? `${metres} m` : `${metres / 1000} km`, right, y - 11);
  }
}

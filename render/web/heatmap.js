// Draws each pixel's seconds into a texture, and colours that with the shader of the pictures. Stops and lines
// are uploaded once.
/** @import { Network, Raster, Segment, Surface } from "./answers.js" */
/** @import { Camera } from "./camera.js" */
import { get } from "./api.js";
import { clamp, EARTH_RADIUS_M } from "./camera.js";
import { channelsOf, Instances, openContext, Plane, Program } from "./gl.js";

const SHADERS = ["colour.vert", "colour.frag", "cone.vert", "cone.frag", "resample.frag", "route.vert", "line.frag"];
const UNREACHED = 1e9;
// How far a cone's straight sides may fall inside its circle.
const SAG_PIXELS = 0.15;
const MOST_PIXELS = 4e6;

/** @returns {Promise<Record<string, string>>} */
export async function getShaders() {
  return Object.fromEntries(await Promise.all(SHADERS.map(async (name) => [name, await (await get(name)).text()])));
}

export class Heatmap {
  /** @type {Surface | null} */
  #surface = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Record<string, string>} shaders
   * @param {Network} network
   * @param {Camera} camera
   */
  constructor(canvas, shaders, network, camera) {
    const gl = (this.gl = openContext(canvas));
    this.network = network;
    this.camera = camera;
    this.colouring = new Program(gl, shaders["colour.vert"], shaders["colour.frag"]);
    this.coning = new Program(gl, shaders["cone.vert"], shaders["cone.frag"]);
    this.resampling = new Program(gl, shaders["colour.vert"], shaders["resample.frag"]);
    this.stroking = new Program(gl, shaders["route.vert"], shaders["line.frag"]);
    this.seconds = new Plane(gl, 0, gl.R32F, true);
    this.streets = new Plane(gl, 1, gl.R8);
    this.nothing = new Plane(gl, 2, gl.R8);
    this.source = new Plane(gl, 3, gl.R32F);
    this.screen = new Instances(gl, []);
    this.screen.count = 1;
    this.place = new Instances(gl, [3, 1]);
    this.stops = new Instances(gl, [3, 1]).fill(0, this.#apexes(network.stops));
    const { street, tram, rail } = network.lines;
    this.lines = { street: this.#segments(street), tram: this.#segments(tram), rail: this.#segments(rail) };
  }

  /** Floats keep their precision only near the network. @param {number} lat @param {number} lon */
  #fromHome(lat, lon) {
    const { x, y } = this.camera.project(lat, lon);
    return [x - this.camera.home.x, y - this.camera.home.y];
  }

  /** @param {[number, number, ...unknown[]][]} coordinates */
  #apexes(coordinates) {
    return coordinates.flatMap(([lat, lon]) => {
      const [x, y] = this.#fromHome(lat, lon);
      return [x, y, EARTH_RADIUS_M / Math.cosh(y + this.camera.home.y)];
    });
  }

  /** @param {Segment[]} segments */
  #segments(segments) {
    const ends = segments.flatMap((end) => [...this.#fromHome(end[0], end[1]), ...this.#fromHome(end[2], end[3])]);
    const colours = segments.flatMap((segment) => channelsOf(segment[4]));
    return new Instances(this.gl, [4, 3]).fill(0, ends).fill(1, colours);
  }

  /** @param {Surface | null} surface */
  show(surface) {
    this.#surface = surface;
    if (surface?.raster) this.source.load(surface.raster.width, surface.raster.height, surface.raster.seconds);
    if (!surface?.cones) return;
    const { at } = surface.place;
    this.place.fill(0, this.#apexes(at)).fill(1, Array(at.length).fill(0));
    this.stops.fill(
      1,
      surface.cones.seconds.map((seconds) => seconds ?? UNREACHED),
    );
  }

  draw() {
    const { gl, camera } = this;
    const scale = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (camera.width * camera.height)));
    const [width, height] = [Math.round(camera.width * scale), Math.round(camera.height * scale)];
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    // Lines are finer in wide views, where they would hide what lies around their stops.
    const pen = scale * clamp(Math.sqrt(25 / camera.metresPerPixel), 0.55, 1.3);

    gl.disable(gl.BLEND);
    this.seconds.begin(width + 2, height + 2, UNREACHED); // colour.frag reads each pixel's neighbours
    if (this.#surface?.cones) this.#drawCones(this.#surface, this.#surface.cones.radius_m);
    if (this.#surface?.raster) this.#drawRaster(this.#surface, this.#surface.raster);

    gl.enable(gl.BLEND);
    gl.blendEquation(gl.MAX); // a street with many routes is no bolder than a street with one
    this.streets.begin(width, height, 0);
    this.#stroke(this.lines.street, 1.3 * pen, "#ffffff");

    gl.disable(gl.BLEND);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    this.#drawColours();

    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#stroke(this.lines.tram, 4 * pen, this.network.colours.ink);
    this.#stroke(this.lines.tram, 2.2 * pen);
    this.#stroke(this.lines.rail, 6.6 * pen, this.network.colours.ink);
    this.#stroke(this.lines.rail, 4 * pen);
  }

  /** Of a pixel of the canvas, in Mercator's radians. */
  get #step() {
    return (this.camera.step * this.camera.width) / this.gl.canvas.width;
  }

  get #pixelMetres() {
    return (this.camera.metresPerPixel * this.#step) / this.camera.step;
  }

  /** @param {number} margin in pixels */
  #view(margin) {
    const [{ centre, home }, { width, height }] = [this.camera, this.gl.canvas];
    const halfView = [width, height].map((pixels) => (pixels / 2 + margin) * this.#step);
    return { centre: [centre.x - home.x, centre.y - home.y], half_view: halfView };
  }

  /** @param {Surface} surface @param {number} radius_m */
  #drawCones({ seconds_per_m, limit_seconds }, radius_m) {
    const { gl } = this;
    const sides = Math.ceil(clamp(Math.PI * Math.sqrt(radius_m / this.#pixelMetres / (2 * SAG_PIXELS)), 8, 256));
    this.coning.use({ ...this.#view(1), radius_m, seconds_per_m, limit_seconds, sides });
    gl.enable(gl.DEPTH_TEST);
    this.place.draw(gl.TRIANGLE_FAN, sides + 2);
    this.stops.draw(gl.TRIANGLE_FAN, sides + 2);
    gl.disable(gl.DEPTH_TEST);
  }

  /** @param {Surface} surface @param {Raster} raster */
  #drawRaster(surface, { west, north, step }) {
    const [{ centre }, [halfWidth, halfHeight]] = [this.camera, this.#view(1).half_view];
    const scale = this.#step / step;
    this.resampling.use({
      source: this.source.unit,
      corner: [(centre.x - halfWidth - west) / step, (north - centre.y + halfHeight) / step],
      scale: [scale, -scale],
      jump_seconds: (4 * this.#pixelMetres * surface.seconds_per_m) / scale,
    });
    this.screen.draw(this.gl.TRIANGLES, 3);
  }

  #drawColours() {
    const { colours, tiles } = this.network;
    const bands = this.#surface?.bands ?? [{ minutes: 0, colour: colours.land }];
    this.colouring.use({
      raster: this.seconds.unit,
      streets: this.streets.unit,
      outside: this.nothing.unit,
      water: this.nothing.unit,
      parks: this.nothing.unit,
      band_count: bands.length - 1,
      band_seconds: bands.map((band) => band.minutes * 60),
      colours: bands.flatMap((band) => channelsOf(band.colour)),
      pixel_seconds: this.#pixelMetres * (this.#surface?.seconds_per_m ?? 1),
      land_colour: channelsOf(colours.land),
      line_colour: channelsOf(colours.ink),
      ground_opacity: tiles ? 0 : 1,
      stipple_gap: 1,
    });
    this.screen.draw(this.gl.TRIANGLES, 3);
  }

  /** @param {Instances} segments @param {number} width in pixels @param {string} [ink] instead of their own */
  #stroke(segments, width, ink) {
    const colour = { ink: channelsOf(ink ?? "#000000"), own_share: ink ? 0 : 1 };
    this.stroking.use({ ...this.#view(0), ...colour, pixel_step: this.#step, half_width: width / 2 });
    segments.draw(this.gl.TRIANGLE_STRIP, 4);
  }
}

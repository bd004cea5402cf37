// The base map of --tiles, as images under the colours.
/** @import { Camera } from "./camera.js" */
import { TILE_PIXELS } from "./camera.js";

export class Tiles {
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();

  /**
   * @param {HTMLElement} layer
   * @param {string} template
   * @param {Camera} camera
   * @param {(loaded: boolean) => void} onTile
   */
  constructor(layer, template, camera, onTile) {
    this.layer = layer;
    this.template = template;
    this.camera = camera;
    this.onTile = onTile;
  }

  /** @param {number} z @param {number} x @param {number} y */
  #load(z, x, y) {
    const image = Object.assign(new Image(), { alt: "" });
    const column = ((x % 2 ** z) + 2 ** z) % 2 ** z;
    image.src = this.template.replaceAll("{z}", `${z}`).replaceAll("{x}", `${column}`).replaceAll("{y}", `${y}`);
    image.addEventListener("error", () => {
      image.hidden = true;
      this.onTile(false);
    });
    image.addEventListener("load", () => this.onTile(true));
    return this.layer.appendChild(image);
  }

  draw() {
    const { camera } = this;
    const z = Math.round(camera.zoom);
    const size = TILE_PIXELS * 2 ** (camera.zoom - z);
    const world = camera.pixelOf({ x: -Math.PI, y: Math.PI });
    const before = this.#images;
    this.#images = new Map();
    for (let y = Math.max(0, Math.floor(-world.y / size)); y < 2 ** z && world.y + y * size < camera.height; y++)
      for (let x = Math.floor(-world.x / size); world.x + x * size < camera.width; x++) {
        const key = `${z}/${x}/${y}`;
        const image = before.get(key) ?? this.#load(z, x, y);
        // The half pixel closes the seams.
        const scale = (size + 0.5) / TILE_PIXELS;
        image.style.transform = `translate(${world.x + x * size}px, ${world.y + y * size}px) scale(${scale})`;
        this.#images.set(key, image);
        before.delete(key);
      }
    for (const image of before.values()) image.remove();
  }
}

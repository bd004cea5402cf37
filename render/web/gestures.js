// What the mouse, fingers and keys do on the map.
/** @import { Camera, Point } from "./camera.js" */

/**
 * All in pixels.
 * @typedef {object} Actions
 * @property {(pixel: Point | null) => void} point
 * @property {(pixel: Point) => void} choose
 * @property {(pixel: Point) => boolean} isOnPin
 * @property {(pixel: Point, goesOn: boolean) => void} movePin
 */

// A press that moves less is a click.
const SLOP_PIXELS = 5;
const KEY_PIXELS = 48;
/** @type {Record<string, number[] | undefined>} */
const KEY_MOVES = {
  ArrowLeft: [1, 0, 0],
  ArrowRight: [-1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  "+": [0, 0, 0.5],
  "=": [0, 0, 0.5],
  "-": [0, 0, -0.5],
};

/** @param {Point} a @param {Point} b */
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Point} a @param {Point} b */
const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
/** @param {MouseEvent} event */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/** @param {HTMLElement} map @param {Camera} camera @param {Actions} actions */
function followPointers(map, camera, actions) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let [moved, holdsPin] = [false, false];

  map.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    map.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    moved = pressed.size > 1;
    holdsPin ||= !moved && actions.isOnPin(pixelOf(event));
  });

  map.addEventListener("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!before) {
      map.classList.toggle("on-pin", actions.isOnPin(now));
      return actions.point(now);
    }
    if (!(moved ||= gap(before, now) > SLOP_PIXELS)) return;
    const other = [...pressed.values()].find((pixel) => pixel !== before);
    pressed.set(event.pointerId, now);
    map.classList.add("dragging");
    actions.point(null);
    if (holdsPin) actions.movePin(now, true);
    else if (!other) camera.carry(before, now);
    else
      camera.carry(
        between(before, other),
        between(now, other),
        Math.log2((gap(now, other) + 1) / (gap(before, other) + 1)),
      );
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    const last = pressed.get(event.pointerId);
    if (!last) return;
    pressed.delete(event.pointerId);
    map.classList.remove("dragging");
    if (moved && holdsPin) actions.movePin(last, false);
    else if (!moved && event.type === "pointerup") {
      actions.choose(last);
      actions.point(last);
    }
    holdsPin = false;
  };
  map.addEventListener("pointerup", release);
  map.addEventListener("pointercancel", release);
  // A finger leaves as soon as it has tapped.
  map.addEventListener("pointerleave", (event) => event.pointerType === "touch" || actions.point(null));
}

/** @param {HTMLElement} map @param {Camera} camera @param {Actions} actions */
function followKeys(map, camera, actions) {
  map.addEventListener("keydown", (event) => {
    const [move, { middle }] = [KEY_MOVES[event.key], camera];
    if (event.ctrlKey || event.metaKey || event.altKey || (!move && event.key !== "Enter")) return;
    event.preventDefault();
    const pixels = event.shiftKey ? KEY_PIXELS / 8 : KEY_PIXELS;
    if (move) camera.carry(middle, { x: middle.x + move[0] * pixels, y: middle.y + move[1] * pixels }, move[2]);
    else if (event.shiftKey) actions.movePin(middle, false);
    else actions.choose(middle);
    actions.point(middle);
  });
  map.addEventListener("focus", () => map.matches(":focus-visible") && actions.point(camera.middle));
  map.addEventListener("blur", () => actions.point(null));
}

/** @param {HTMLElement} map @param {Camera} camera @param {Actions} actions */
export function followGestures(map, camera, actions) {
  followPointers(map, camera, actions);
  followKeys(map, camera, actions);
  const zoomByWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    // A pinch on a touchpad comes as small turns with Ctrl.
    const levels = -event.deltaY / (!inPixels ? 6 : event.ctrlKey ? 80 : 240);
    camera.carry(pixelOf(event), pixelOf(event), levels);
  };
  map.addEventListener("wheel", zoomByWheel, { passive: false });
}

// The bands' colours, with their minutes and the clock.
/** @import { Surface } from "./answers.js" */
import { make, part } from "./dom.js";

/** @param {string} colour @param {Node[]} labels */
function swatch(colour, ...labels) {
  const element = make("div", ...labels);
  element.style.setProperty("--colour", colour);
  return element;
}

/**
 * @param {Surface["bands"]} bands the first is only the start of the second
 * @param {string} landColour
 * @param {string} clockWords such as "Leave by"; "" where no one time is asked
 */
export function showLegend(bands, landColour, clockWords) {
  /** @param {string} tag @param {string} minutes @param {string} clock */
  const label = (tag, minutes, clock) => make(tag, make("p", minutes), make("p.clock", clockWords && clock));
  const swatches = bands.slice(1).map((band) => swatch(band.colour, label("div.tick", `${band.minutes}`, band.clock)));
  swatches[0].append(label("div.tick.start", "0", bands[0].clock));
  const legend = part("legend");
  legend.replaceChildren(
    label("div", "Minutes", clockWords),
    ...swatches,
    swatch(landColour, make("p", "not reached")),
  );
  legend.setAttribute(
    "aria-label",
    `Legend: bands that end at ${bands
      .slice(1)
      .map((band) => band.minutes)
      .join(", ")} minutes`,
  );
}

// A journey as a list of steps. Times are read off the API's own text, which is in the feed's zone.
/** @import { Leg, Waypoint } from "./answers.js" */
import { make } from "./dom.js";

/** @param {Waypoint} point */
const clockOf = (point) => point.time.slice("YYYY-MM-DDT".length, "YYYY-MM-DDTHH:MM".length);
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} seconds */
const lasting = (seconds) => (seconds < 60 ? `${seconds} s` : `${Math.round(seconds / 60)} min`);

/** A name that reads from the right would otherwise take the numbers beside it along. @param {string} name */
const isolated = (name) => make("bdi", name);

/** @param {Waypoint} point @param {(Node | string)[]} words */
const step = (point, ...words) => make("li", make("time", clockOf(point)), make("div", ...words));

/** @param {Leg} leg */
function rideStep(leg) {
  const route = make("b", isolated(leg.route_short_name || leg.route_long_name || ""));
  const heading = leg.headsign ? [" towards ", isolated(leg.headsign)] : [];
  const stops = counted((leg.stops_between?.length ?? 0) + 1, "stop");
  const ends = [isolated(leg.from.name), " to ", isolated(leg.to.name)];
  const detail = make("small", ...ends, `: ${stops}, ${lasting(leg.seconds)}`);
  const item = step(leg.from, route, ` ${leg.mode}`, ...heading, detail);
  item.className = "ride";
  item.style.setProperty("--colour", leg.route_color ?? "var(--ink)");
  return item;
}

/** A walk and the wait after it are one step. @param {Leg} leg @param {number} i @param {Leg[]} legs */
function legSteps(leg, i, legs) {
  if (leg.kind === "ride") return [rideStep(leg)];
  if (leg.kind === "stay_seated") return [step(leg.from, "Stay on board")];
  if (leg.kind === "wait") return legs[i - 1]?.kind === "walk" ? [] : [step(leg.from, `Wait ${lasting(leg.seconds)}`)];
  const wait = legs[i + 1]?.kind === "wait" ? `, wait ${lasting(legs[i + 1].seconds)}` : "";
  return [step(leg.from, `Walk ${lasting(leg.seconds)}${wait}`)];
}

/**
 * @param {Leg[]} legs
 * @param {string} asked the time from which the map counts
 * @param {boolean} arriving
 * @param {string} destination
 */
export function listJourney(legs, asked, arriving, destination) {
  const [start, end] = [legs[0].from, legs[legs.length - 1].to];
  const travelSeconds = Math.abs(Date.parse((arriving ? start : end).time) - Date.parse(asked)) / 1000;
  const count = (/** @type {Leg["kind"]} */ kind) => legs.filter((leg) => leg.kind === kind).length;
  const rides = count("ride") - count("stay_seated");
  const summary = ` ${clockOf(start)} to ${clockOf(end)}, ${rides ? counted(rides, "ride") : "on foot"}`;
  const idleSeconds = travelSeconds - legs.reduce((sum, leg) => sum + leg.seconds, 0);
  const idle = `That includes ${lasting(idleSeconds)} ${arriving ? "to spare on arrival" : "before setting out"}.`;
  return [
    make("h2", `${Math.floor(travelSeconds / 60)} min`, make("small", summary)),
    make("small", idleSeconds >= 30 ? idle : ""),
    make("ol", ...legs.flatMap(legSteps), step(end, "Arrive at ", isolated(destination))),
  ];
}

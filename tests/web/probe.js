// The page's own arithmetic gives the minutes of the matrix, at far more spots than a browser could visit.
/** @import { Network } from "../../render/web/answers.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../render/web/camera.js";
import { Probe, spotAt } from "../../render/web/probe.js";
import { makeCity, startServer } from "./server.js";

/** @param {string} feed */
async function compareWithMatrix(feed) {
  const server = await startServer([feed, "--date", "2026-07-08", "--depart", "08:00", "--max-duration", "50"]);
  /** @type {Network} */
  const { stops } = JSON.parse(await server.text("api/network"));
  const [lat, lon] = stops[0];
  const camera = new Camera({ lat, lon }, () => {});
  const points = Array.from({ length: 2000 }, (_, i) => {
    const stop = stops[(i * 7919) % stops.length];
    return camera.project(stop[0] + 0.015 * Math.sin(i), stop[1] + 0.02 * Math.cos(3 * i));
  });
  const surface = JSON.parse(await server.text(`api/surface?from=${lat},${lon}`));
  const body = { window: 1, origins: [{ lat, lon }], destinations: points.map((point) => spotAt(surface, point)) };
  /** @type {(number | null)[]} */
  const minutes = JSON.parse(await server.text("api/matrix", body)).travel_time_p50[0];
  await server.stop();
  const probe = new Probe(stops);
  assert.ok(new Set(minutes).size > 30 && minutes.includes(null));
  assert.deepEqual(
    points.map((point) => probe.minutesAt(surface, point)),
    minutes.map((time) => time ?? Infinity),
  );
}

const shared = process.env.BYNINE_SHARED;
test("hovered minutes in a synthetic city", () => compareWithMatrix(makeCity(600)));
test("hovered minutes in Toronto", { skip: !shared && "BYNINE_SHARED is not set" }, () =>
  compareWithMatrix(`${shared}/data/toronto/ttc.zip`),
);

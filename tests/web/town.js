// A feed of three lines through one centre, whose names try to pass for markup.
import { mkdirSync, writeFileSync } from "node:fs";
import { scratchFolder } from "./server.js";

export const HOSTILE = "<img src=x onerror=alert(1)>";
const CENTRE = { lat: 43.65, lon: -79.38 };
// Degrees of latitude and longitude from stop to stop, and the minutes that takes.
const LINES = { north: [0.012, 0.002, 2], east: [0.002, 0.02, 4], slant: [-0.009, 0.013, 7] };
const STEPS = [-4, -3, -2, -1, 0, 1, 2, 3, 4];

/** @param {number} minutes */
const clockOf = (minutes) => `${Math.floor(minutes / 60)}:${`${minutes % 60}`.padStart(2, "0")}:00`;

/** Each line runs both ways, every 20 minutes from 05:00. Returns the feed's folder. */
export function makeTown() {
  const tables = {
    agency: ["agency_name,agency_url,agency_timezone", "Town,https://example.org,America/Toronto"],
    calendar_dates: ["service_id,date,exception_type", "day,20260708,1", "day,20260709,1"],
    stops: ["stop_id,stop_name,stop_lat,stop_lon", `centre,Centre,${CENTRE.lat},${CENTRE.lon}`],
    routes: ["route_id,route_short_name,route_type,route_color"],
    trips: ["route_id,service_id,trip_id,trip_headsign"],
    stop_times: ["trip_id,arrival_time,departure_time,stop_id,stop_sequence"],
    frequencies: ["trip_id,start_time,end_time,headway_secs"],
  };
  for (const [line, [lat, lon, minutes]] of Object.entries(LINES)) {
    const ids = STEPS.map((step) => (step ? `${line}${step}` : "centre"));
    STEPS.forEach((step, i) => {
      const name = ids[i] === "north4" ? HOSTILE : `${line} ${step}`;
      if (step) tables.stops.push(`${ids[i]},${name},${CENTRE.lat + step * lat},${CENTRE.lon + step * lon}`);
    });
    tables.routes.push(`${line},<b>${line}</b>,${line === "north" ? 1 : 3},0077C8`);
    for (const [trip, calls] of Object.entries({ [`${line}-out`]: ids, [`${line}-back`]: [...ids].reverse() })) {
      tables.trips.push(`${line},day,${trip},${HOSTILE}`);
      tables.frequencies.push(`${trip},5:00:00,23:00:00,1200`);
      calls.forEach((id, i) =>
        tables.stop_times.push([trip, clockOf(i * minutes), clockOf(i * minutes), id, i].join()),
      );
    }
  }
  const folder = `${scratchFolder()}/town`;
  mkdirSync(folder);
  for (const [name, rows] of Object.entries(tables)) writeFileSync(`${folder}/${name}.txt`, `${rows.join("\n")}\n`);
  return folder;
}

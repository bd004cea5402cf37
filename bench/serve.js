// usage: node bench/serve.js FEED... --date YYYY-MM-DD [OPTION]...
// Times the API as one client sees it, from the request to the last byte. Each question is new: it has another
// place and another time.
import { readFileSync } from "node:fs";
import { startServer } from "../tests/web/server.js";

const server = await startServer(process.argv.slice(2));
/** @type {[number, number, string][]} */
const stops = JSON.parse(await server.text("api/network")).stops;

// A little way from a stop, as a click would be.
const placeOf = (/** @type {number} */ i) => stops[(i * 7919) % stops.length];
const spot = (/** @type {number} */ i) => `${(placeOf(i)[0] + 0.001).toFixed(6)},${placeOf(i)[1]}`;
const time = (/** @type {number} */ i) => `${7 + (i % 12)}:${10 + (i % 49)}`;
/** @param {number} i */
const around = (i) => [-0.2, -0.1, 0.2, 0.1].map((gap, k) => (placeOf(i)[k % 2 ? 0 : 1] + gap).toFixed(4));
const points = stops.slice(0, 100).map((_, i) => ({ lat: placeOf(i)[0], lon: placeOf(i)[1] }));

/** @type {[name: string, count: number, question: (i: number) => [string, object?]][]} */
const cases = [
  ["The page's map, arriving", 50, (i) => [`api/surface?to=${spot(i)}&arrive-by=${time(i)}`]],
  ["The page's map, leaving", 50, (i) => [`api/surface?from=${spot(i)}&depart=${time(i)}`]],
  ["A journey", 50, (i) => [`api/route.geojson?from=${spot(i)}&to=${spot(i + 99)}&arrive-by=${time(i)}`]],
  ["Times", 50, (i) => [`api/times?from=${spot(i)}&depart=${time(i)}`]],
  ["Stop search", 50, (i) => [`api/stops?q=${encodeURIComponent(placeOf(i)[2].slice(0, 5))}`]],
  ["The page's map, window 30", 10, (i) => [`api/surface?to=${spot(i)}&arrive-by=${time(i)}&window=30`]],
  ["The same, refined", 10, (i) => [`api/surface?to=${spot(i)}&arrive-by=${time(i)}&window=30&size=1080x900`]],
  ["Matrix of 100 by 100", 10, (i) => [`api/matrix?depart=${time(i)}`, { origins: points }]],
  ["Isochrones", 5, (i) => [`api/isochrones?from=${spot(i)}&depart=${time(i)}&breaks=15,30,45`]],
];

// Linux counts in hundredths of a second.
function serverCpuMs() {
  const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ");
  return 10 * (Number(fields[13]) + Number(fields[14]));
}

/** @type {Record<string, object>} */
const results = {};
for (const [name, count, question] of cases) {
  const [cpuBefore, ms] = [serverCpuMs(), new Float64Array(count)];
  let bytes = 0;
  for (let i = 0; i < count; i++) {
    const [path, body] = question(i);
    // The page asks first for a raster half as fine as its view.
    const size = path.includes("size=") ? "" : "&size=540x450";
    const view = path.startsWith("api/surface") ? `${size}&bbox=${around(i)}` : "";
    const start = performance.now();
    const response = await server.fetch(path + view, body);
    bytes += (await response.arrayBuffer()).byteLength;
    ms[i] = performance.now() - start;
  }
  ms.sort();
  const figures = {
    "median ms": ms[count >> 1],
    "slowest ms": ms[count - 1],
    "server CPU ms": (serverCpuMs() - cpuBefore) / count,
    kB: bytes / count / 1000,
  };
  results[name] = Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toFixed(1))]));
}
console.table(results);
await server.stop();

// usage: node tests/web/load.js [SECONDS [FEED...]]
// Holds 32 clients on one server for a minute, or this long. Every answer must be the one that a client got
// alone, and memory must level off. The default feed is a synthetic city; any other must run on 2026-07-08.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { makeCity, startServer } from "./server.js";

const CLIENTS = 32;
const [seconds = "60", ...feeds] = process.argv.slice(2);
const server = await startServer([...(feeds.length ? feeds : [makeCity(600)]), "--date", "2026-07-08"]);
/** @type {[number, number, string][]} */
const stops = JSON.parse(await server.text("api/network")).stops;

/** @param {number} i @returns {[string, object?][]} */
function questionsAbout(i) {
  const [a, b, c] = [1, 2, 3].map((k) => stops[(i * 7919 * k + k) % stops.length]);
  const [here, there, time] = [`${a[0]},${a[1]}`, `${b[0]},${b[1]}`, `${7 + i}:${10 + 5 * i}`];
  const origins = [a, b, c].map(([lat, lon]) => ({ lat, lon }));
  return [
    [`api/surface?to=${here}&arrive-by=${time}`],
    [`api/times?from=${here}&depart=${time}&window=${1 + 4 * (i % 3)}`],
    [`api/route?from=${here}&to=${there}&depart=${time}`],
    [`api/matrix?depart=08:00`, { origins, destinations: "stops" }],
    [`api/${i % 2 ? "map.png" : "isochrones"}?from=${here}&depart=${time}&size=300x300`],
    [`api/stops?q=${encodeURIComponent(a[2])}`],
  ];
}

const questions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap(questionsAbout);
/** @param {[string, object?]} question */
const ask = async (question) => Buffer.from(await (await server.fetch(...question)).arrayBuffer()).toString("latin1");
/** @type {string[]} */
const answers = [];
for (const question of questions) answers.push(await ask(question));
assert.ok(new Set(answers).size > 0.9 * answers.length, "the answers do not tell the questions apart");

await Promise.all(questions.map(ask)); // every worker draws before memory is watched

let [count, isOver] = [0, false];
const clients = Array.from({ length: CLIENTS }, async (_, client) => {
  for (let i = client; !isOver; i = (i + 7) % questions.length, count++)
    assert.ok((await ask(questions[i])) === answers[i], `another answer to ${questions[i][0]}`);
});

const SAMPLES = 40;
/** @type {number[]} */
const megabytes = [];
while (megabytes.length < SAMPLES) {
  await sleep((Number(seconds) * 1000) / SAMPLES);
  megabytes.push(Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1000);
}
isOver = true;
await Promise.all(clients);
assert.equal(await server.stop(), 0);

const peaks = [0, 1, 2, 3].map((i) => Math.max(...megabytes.slice((i * SAMPLES) / 4, ((i + 1) * SAMPLES) / 4)));
console.log(`${count} right answers to ${CLIENTS} clients in ${seconds} s`);
console.log(`Most memory in each quarter: ${peaks.map((peak) => peak.toFixed(0)).join(", ")} MB`);
assert.ok(peaks[3] < 1.1 * Math.max(peaks[0], peaks[1]) + 5, "memory grows");

// Runs `bynine serve` on a free port of the loopback address.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const build = process.env.BYNINE_BUILD ?? fileURLToPath(new URL("../../build", import.meta.url));

/** A folder that goes when the process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(`${tmpdir()}/bynine-web-`);
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** A synthetic city, which runs on 2026-07-08. @param {number} stops */
export function makeCity(stops) {
  const city = `${scratchFolder()}/city`;
  execFileSync(`${build}/bynine-city`, [city, "--stops", `${stops}`], { stdio: "ignore" });
  return city;
}

/** @param {string[]} words its feeds and options */
export async function startServer(words) {
  const child = spawn(`${build}/bynine`, ["serve", ...words, "--port", "0", "--quiet"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  process.on("exit", () => child.kill());
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exit.then(() => [])]);
  if (!url) throw new Error("the server did not start");
  return {
    url: `${url}`,
    pid: child.pid,
    /** Returns the exit status. */
    async stop() {
      child.kill();
      return (await exit)[0];
    },
    /** Throws unless it succeeds. @param {string} path @param {object} [body] */
    async fetch(path, body) {
      const response = await fetch(url + path, body && { method: "POST", body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
      return response;
    },
    /** @param {string} path @param {object} [body] */
    async text(path, body) {
      return (await this.fetch(path, body)).text();
    },
  };
}

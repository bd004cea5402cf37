import { get, messageOf } from "./api.js";
import { App } from "./app.js";
import { part, say } from "./dom.js";
import { getShaders } from "./heatmap.js";

/** @param {string} path */
const getJson = async (path) => (await get(path)).json();

try {
  new App(...(await Promise.all([getJson("api"), getJson("api/network"), getShaders()])));
} catch (error) {
  part("title").textContent = "The map cannot start";
  say("problem", messageOf(error));
}

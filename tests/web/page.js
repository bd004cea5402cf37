// The page, as people use it.
/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, afterEach, test } from "node:test";
import { colourAt, DESKTOP, launch, PHONE, settle } from "./browser.js";
import { startServer } from "./server.js";
import { HOSTILE, makeTown } from "./town.js";

const town = [makeTown(), "--date", "2026-07-08"];
const [server, browser] = await Promise.all([startServer(town), launch()]);
const BY_NINE = "?to=centre&arrive-by=09:00&map=43.65,-79.38,11.5";
/** @type {string[][]} */
const [faults, requests] = [[], []];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  requests.length = 0;
  assert.deepEqual(faults.splice(0), []);
});
after(() => Promise.all([browser.close(), server.stop()]));

/** @param {string} url @param {BrowserContextOptions} [device] @param {() => void} [prepare] runs in the page */
async function visit(url, device = DESKTOP, prepare = () => {}) {
  const page = await (await browser.newContext(device)).newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content Security|WebGL:|GL_INVALID/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => request.url().endsWith("/icon.svg") || requests.push(request.url()));
  await page.addInitScript(prepare);
  await page.goto(new URL(url, server.url).href);
  await settle(page);
  return page;
}

/** @param {Page} page @param {string} selector */
const textOf = async (page, selector) => (await page.locator(selector).innerText()).replace(/[\u2068\u2069]/g, "");
/** @param {Page} page */
const urlOf = async (page) => new URL(await page.evaluate(() => location.href));
/** @param {Page} page @param {string} pattern */
const untilTitle = (page, pattern) => page.locator("#title", { hasText: new RegExp(pattern) }).waitFor();

/**
 * At each of many pixels, the tooltip and the colour must be those of the matrix for the spot clicked.
 * @param {string} options
 */
async function compareWithMatrix(options) {
  const page = await visit(`${BY_NINE}&${options}`);
  const { bands } = JSON.parse((await server.text(`api/surface${BY_NINE.split("&map")[0]}`)).split("\n")[0]);
  const pixels = Array.from({ length: 24 }, (_, i) => ({ x: 90 + ((i * 211) % 470), y: 150 + ((i * 137) % 400) }));
  const colours = await colourAt(page, pixels);
  const seen = [];
  for (const position of pixels) {
    await page.mouse.click(360 + position.x, position.y);
    const [lat, lon] = `${(await urlOf(page)).searchParams.get("from")}`.split(",").map(Number);
    seen.push({ lat, lon, tooltip: await page.locator("#tooltip b").textContent() });
  }
  const body = { origins: seen.map(({ lat, lon }) => ({ lat, lon })), destinations: [{ lat: 43.65, lon: -79.38 }] };
  const matrix = JSON.parse(await server.text(`api/matrix?arrive-by=09:00&${options}`, body));
  /** @type {(number | null)[]} */
  const minutes = matrix.travel_time_p50.flat();
  assert.deepEqual(
    seen.map((spot) => spot.tooltip),
    minutes.map((time) => (time === null ? "Not reached" : `${time} min`)),
  );
  assert.ok(new Set(minutes).size > 10 && minutes.includes(null), `too few kinds of spot: ${minutes}`);
  const expected = minutes.map((time) => (time === null ? "#ebebe9" : bands[1 + Math.floor(time / 15)].colour));
  // A pixel under a line or a contour has none of the legend's colours.
  const plain = colours.flatMap((colour, i) => (expected.includes(colour) ? [[colour, expected[i]]] : []));
  assert.ok(plain.length >= 18 && plain.every(([a, b]) => a === b), `${colours} are not ${expected}`);
}

test("cones have the matrix's minutes and the legend's colours", () => compareWithMatrix("window=1&max-walk=4km"));
test("so has the raster of a window", () => compareWithMatrix("window=20&max-walk=4km"));

test("one click gives the place and the next a journey; the URL and the back button keep them", async () => {
  const page = await visit("");
  assert.equal(await textOf(page, "#title"), "Where do you need to be?");
  await page.locator("#map").click();
  await untilTitle(page, "a spot near Centre. by 09:00");
  await page.locator("#map").click({ position: { x: 560, y: 330 } });
  await settle(page);
  const journey = await textOf(page, "#journey");
  assert.match(journey, /east.*bus towards/s);
  assert.equal(parseInt(journey), parseInt(await textOf(page, "#tooltip")));
  assert.match(await textOf(page, "footer"), /Walking 4 km\/h/);
  assert.equal(await textOf(await visit((await urlOf(page)).href), "#journey"), journey);

  await page.getByLabel("Leave at").check();
  await untilTitle(page, "Leaving .a spot near Centre. at 09:00");
  await page.goBack();
  await untilTitle(page, "Getting to");
  await settle(page);
  assert.equal(await textOf(page, "#journey"), journey);
  await page.goBack();
  await page.locator("#journey:empty").waitFor({ state: "attached" });
  assert.ok(
    requests.every((url) => url.startsWith(server.url)),
    "the page must work offline",
  );
});

test("dragging the time drops stale requests, uploads only times, and is one step back", async () => {
  const page = await visit(BY_NINE, DESKTOP, () => {
    const { bufferData } = WebGL2RenderingContext.prototype;
    Object.assign(WebGL2RenderingContext.prototype, {
      bufferData(/** @type {number} */ target, /** @type {Float32Array} */ values, /** @type {number} */ usage) {
        sessionStorage.floats = Number(sessionStorage.floats ?? 0) + values.length;
        Reflect.apply(bufferData, this, [target, values, usage]);
      },
    });
  });
  await page.evaluate(() => sessionStorage.clear());
  requests.length = 0;
  await page.locator("#slider").evaluate((/** @type {HTMLInputElement} */ slider) => {
    for (let minute = 541; minute <= 600; minute++)
      Object.assign(slider, { value: `${minute}` }).dispatchEvent(new Event("input"));
    slider.dispatchEvent(new Event("change"));
  });
  await untilTitle(page, "by 10:00");
  assert.deepEqual(
    requests.map((url) => new URL(url).searchParams.get("arrive-by")),
    ["09:01", "10:00"],
  );
  // For each answer: a time for each of the 25 stops, and the place.
  assert.equal(await page.evaluate(() => sessionStorage.floats), `${2 * (25 + 4)}`);
  await page.goBack();
  await untilTitle(page, "by 09:00");
});

test("the map pans and zooms with no request, and its pin can be dragged", async () => {
  const page = await visit(BY_NINE);
  /** @param {number[]} from @param {number[]} to */
  const drag = async ([x, y], [toX, toY]) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(toX, toY, { steps: 2 });
    await page.mouse.up();
  };
  requests.length = 0;
  await page.getByLabel("Zoom in").click();
  await drag([500, 200], [600, 200]);
  await page.waitForURL(/map=43.65000,-79.40428,12.50/);
  assert.deepEqual(requests, []);
  await drag([780, 350], [862, 339]);
  await untilTitle(page, "near east 1");
});

test("the keyboard alone will do, and feed text stays text", async () => {
  const page = await visit("");
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** @param {string} id */
  const tabTo = async (id) => {
    for (let i = 0; (await page.evaluate(() => document.activeElement?.id)) !== id; i++) {
      assert.ok(i < 30, `Tab does not reach #${id}`);
      await press("Tab");
    }
  };
  await press("Tab", "ArrowRight", "Tab");
  await page.keyboard.type("img");
  assert.equal(await textOf(page, "#place-list li"), HOSTILE);
  await press("ArrowDown", "Enter");
  await tabTo("slider");
  await press("ArrowRight");
  await untilTitle(page, "09:01");
  assert.equal(await textOf(page, "#title"), `Leaving ${HOSTILE} at 09:01`);
  await tabTo("map");
  await press("ArrowDown", "+", "Enter");
  await settle(page);
  assert.ok((await textOf(page, "#journey")).includes(`<b>north</b> subway towards ${HOSTILE}`));
  assert.equal(parseInt(await textOf(page, "#tooltip")), parseInt(await textOf(page, "#journey")));
  assert.equal(await page.locator("img").count(), 1);
  assert.ok((await page.locator("#journey bdi").allTextContents()).includes(HOSTILE), "names keep their direction");
  await press("Shift+Enter");
  await untilTitle(page, "a spot near");
});

test("a phone shows it all without scrolling sideways, a tap tells the journey, and a pinch zooms", async () => {
  const page = await visit(BY_NINE, PHONE);
  /** @param {string} selector */
  const expectInView = async (selector) => {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box && box.x >= 0 && box.x + box.width <= 360 && box.y + box.height <= 720, selector);
  };
  for (const selector of ["#title", "#legend", "#slider", "#place", "#date", "#zoom"]) await expectInView(selector);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.locator("#map").tap({ position: { x: 260, y: 200 } });
  await page.locator("#journey h2").waitFor();
  assert.match(await textOf(page, "#tooltip"), /^\d+ min/);
  await expectInView("#journey li >> nth=0");

  const fingers = await page.context().newCDPSession(page);
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {number[]} xs */
  const touch = (type, xs) =>
    fingers.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 280, id })) });
  const before = (await urlOf(page)).searchParams.get("from");
  await touch("touchStart", [140, 220]);
  await touch("touchMove", [100, 260]);
  await touch("touchEnd", []);
  await page.waitForURL(/,-79\.3[78]\d+,12\.49/);
  assert.equal((await urlOf(page)).searchParams.get("from"), before, "a pinch is no tap");
});

test("a raster comes coarse and then fine, and is back after the browser has lost its graphics", async () => {
  const page = await visit(`${BY_NINE}&window=5`);
  assert.deepEqual(
    requests.flatMap((url) => new URL(url).searchParams.getAll("size")),
    ["320x350", "640x700"],
  );
  const pixels = [{ x: 345, y: 375 }];
  const colours = await colourAt(page, pixels);
  assert.notDeepEqual(colours, ["#ebebe9"]);
  const loser = await page
    .locator("#heatmap")
    .evaluateHandle((/** @type {HTMLCanvasElement} */ canvas) =>
      canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
    );
  await loser.evaluate((extension) => extension?.loseContext());
  await page.locator("#problem", { hasText: "stopped its graphics" }).waitFor();
  await loser.evaluate((extension) => extension?.restoreContext());
  await page.locator("#problem").waitFor({ state: "hidden" });
  await settle(page);
  assert.deepEqual(await colourAt(page, pixels), colours);
});

test("the picture downloads", async () => {
  const page = await visit(BY_NINE);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download picture").click()]);
  const png = readFileSync(await download.path());
  assert.deepEqual([png.toString("ascii", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 2000, 1500]);
});

test("the server's refusals are shown until they are mended", async () => {
  const page = await visit(`${BY_NINE}&date=2031-01-01&utm_source=mail`);
  assert.match(await textOf(page, "#problem"), /no service on 2031-01-01/);
  await page.locator("#date").fill("2026-07-09");
  await page.locator("#subtitle", { hasText: "Thursday 9 July" }).waitFor();
  assert.ok(await page.locator("#problem").isHidden());
  await page.getByText("Walking, limits and colours").click();
  await page.getByLabel("Longest walk").fill("400");
  await page.keyboard.press("Enter");
  await page.locator("#problem", { hasText: "“Longest walk” needs a length" }).waitFor();
});

test("without WebGL 2 the page says so, and still tells minutes", async () => {
  const page = await visit(BY_NINE, DESKTOP, () => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(/** @type {string} */ kind) {
        return kind === "webgl2" ? null : getContext.call(this, kind);
      },
    });
  });
  assert.match(await textOf(page, "#problem"), /WebGL 2/);
  await page.locator("#map").hover();
  assert.match(await textOf(page, "#tooltip"), /^0 min/);
});

test("tiles lie in their place under the colours, and a stopped server is noticed", async (context) => {
  const mock = createServer((_, response) => {
    response.setHeader("Content-Type", "image/svg+xml");
    response.end('<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" style="background: white"/>');
  }).listen(0, "127.0.0.1");
  await once(mock, "listening");
  context.after(() => mock.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (mock.address());
  const tiled = await startServer([...town, "--tiles", `http://127.0.0.1:${port}/{z}/{x}/{y}.svg`]);
  context.after(() => tiled.stop());
  const page = await visit(tiled.url + BY_NINE);
  const tile = page.locator('#tiles img[src$="/12/1144/1494.svg"]');
  await tile.evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
  const box = await tile.boundingBox();
  assert.ok(box);
  // The centre is at 1144.832, 1494.906 in tiles.
  assert.ok(Math.hypot(box.x + 0.832 * box.width - 680, box.y + 0.906 * box.height - 350) < 1.5, JSON.stringify(box));
  assert.deepEqual(await colourAt(page, [{ x: 600, y: 120 }]), ["#ffffff"]);

  assert.equal(await tiled.stop(), 0);
  await page.locator("#time").fill("10:00");
  await page.locator("#problem", { hasText: "does not answer" }).waitFor();
});

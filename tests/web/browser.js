// Headless Chromium: the one that CHROMIUM names, or else the one on the PATH.
/** @import { Page } from "playwright-core" */
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1000, height: 700 } };
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", "--disable-quic", "--disable-sync"],
  });
}

/** Waits until the page has its answers, and has drawn them. @param {Page} page */
export async function settle(page) {
  await page.locator("#credit:not(:empty)").waitFor({ state: "attached" });
  await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/**
 * As "#rrggbb", from a screenshot without the names and cards.
 * @param {Page} page
 * @param {{ x: number, y: number }[]} pixels of the map
 */
export async function colourAt(page, pixels) {
  await page.locator("#overlay, header").evaluateAll((parts) => parts.forEach((part) => (part.style.opacity = "0")));
  const png = (await page.locator("#map").screenshot()).toString("base64");
  return page.evaluate(async ([text, places]) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
    pen?.drawImage(image, 0, 0);
    const channels = places.map(({ x, y }) => [...(pen?.getImageData(x, y, 1, 1).data ?? [])].slice(0, 3));
    return channels.map((rgb) => `#${rgb.map((value) => value.toString(16).padStart(2, "0")).join("")}`);
  }, /** @type {const} */ ([png, pixels]));
}

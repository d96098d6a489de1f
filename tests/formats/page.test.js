// The HTML report in Chromium, opened from a file and offline.
import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { MARKUP, pathOf } from "./samples.js";

/** @typedef {import("playwright-core").Page} Page */

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
assert.ok(executablePath, "Put chromium on PATH, or name it in CHROMIUM.");
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/**
 * Runs `use` on a sample, and fails if the page throws, opens a dialog or asks for anything but itself.
 * @param {string} title
 * @param {string} sample
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function testPage(title, sample, use, options = {}) {
  test(title, async () => {
    const page = await browser.newPage({ offline: true, ...options });
    const url = pathToFileURL(pathOf(`${sample}.html`)).href;
    /** @type {string[]} */
    const mishaps = [];
    page.on("pageerror", (error) => mishaps.push(error.message));
    page.on("dialog", (dialog) => mishaps.push(dialog.message()));
    page.on("request", (request) => request.url().startsWith(url) || mishaps.push(request.url()));
    await page.goto(url);
    if (options.javaScriptEnabled !== false) await page.locator("#app").waitFor();
    await use(page);
    assert.deepEqual(mishaps, []);
    await page.close();
  });
}

/** @param {Page} page */
const titles = (page) => page.locator(".causes .title").allTextContents();

/**
 * @param {Page} page
 * @param {string} view
 */
async function show(page, view) {
  await page.locator(`nav a[href="#${view}"]`).click();
  await page.locator(`body[data-view="${view}"]`).waitFor();
}

testPage("opens on the verdict and the worst cause, with its trace and its fix", "small", async (page) => {
  assert.equal(await page.locator("h1").innerText(), "Failed");
  const first = page.locator(".cause").first();
  assert.match(await first.innerText(), /codec-1\.jar hides[^]*NoSuchMethodError[^]*Source\.java:20[^]*Fix: remove/);
  await first.getByText("9 more calls").click();
  assert.equal(await first.locator(".frame").count(), 20);
});

testPage("a real report shows its causes", "example", async (page) => {
  assert.match(await page.locator("#view").innerText(), /loader-constraint/);
});

testPage("a clean report says so", "clean", async (page) => {
  assert.match(await page.locator("#app").innerText(), /Passed[^]*No findings\./);
});

testPage("search and each filter narrow the causes", "small", async (page) => {
  await page.getByRole("searchbox").fill("ZSTD stream");
  assert.deepEqual(await titles(page), ["zstd is absent"]);
  for (const [menu, value, expected] of [
    ["Rule", "init-deadlock", "Left and Right initialize each other"],
    ["Jar", "codec-2.jar", "codec-1.jar hides codec-2.jar"],
    ["Loader", "app", "two loaders define Token"],
  ]) {
    await page.keyboard.press("Escape");
    await page.getByRole("combobox", { name: menu }).selectOption(value);
    assert.deepEqual(await titles(page), [expected]);
  }
  await page.keyboard.press("Escape");
  for (const level of ["Errors", "Warnings", "Notes"]) await page.getByRole("checkbox", { name: level }).uncheck();
  assert.deepEqual(await titles(page), ["tls is absent"]);
});

testPage("draws differing members, meeting loaders, the tree, overlaps and initialization", "small", async (page) => {
  assert.match(await page.locator(".meeting").innerText(), /Loader webapp[^]*Host\.take[^]*Loader app/);
  await page.getByRole("combobox", { name: "Rule" }).selectOption("shadowed-class");
  assert.match(await page.locator(".difference").innerText(), /codec-1\.jar[^]*flush[^]*codec-2\.jar[^]*reset/);
  await page.keyboard.press("Escape");
  await show(page, "initialization");
  assert.match(await page.locator(".cycle").innerText(), /Left\s+→\s+codec\.Right\s+→\s+codec\.Left/);
  assert.match(await page.locator("tbody").innerText(), /codec\.Left[^]*new\s*2[^]*class literal\s*1/);
  await show(page, "overlaps");
  assert.match(await page.locator("tbody").innerText(), /35 of its 50 classes: 5 different API/);
  await show(page, "loaders");
  await page.locator(".tree li li li").getByRole("button", { name: "codec-2.jar" }).click();
  await page.locator(".causes").waitFor();
  assert.deepEqual(await titles(page), ["codec-1.jar hides codec-2.jar"]);
});

testPage("a link to a finding opens it, also on a fresh load", "small", async (page) => {
  await page.locator(".others > summary").click();
  await page.locator(".finding > summary").click();
  await page.locator(".finding").getByText("Link to this finding").click();
  await page.reload();
  assert.match(await page.locator(".cause").innerText(), /about codec\.Buffer/);
});

testPage("works from the keyboard", "small", async (page) => {
  for (const key of ["j", "j", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.locator(".cause").nth(1).getAttribute("open"), null);
  await page.keyboard.type("/token");
  assert.deepEqual(await titles(page), ["two loaders define Token"]);
  for (const key of ["Escape", "2"]) await page.keyboard.press(key);
  await page.locator(".tree").waitFor();
});

testPage(
  "follows the system's theme, and switches",
  "small",
  async (page) => {
    const redness = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
    assert.ok((await redness()) < 50);
    await page.getByText("Light / dark").click();
    assert.ok((await redness()) > 200);
  },
  { colorScheme: "dark" },
);

testPage(
  "fits a phone",
  "small",
  async (page) => {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { viewport: { width: 390, height: 800 } },
);

testPage("names stay text in every view", "hostile", async (page) => {
  for (const view of ["loaders", "overlaps", "initialization", "causes"]) {
    await show(page, view);
    assert.ok((await page.locator("#view").innerText()).includes(MARKUP), view);
    assert.equal(await page.locator("img").count(), 0);
  }
});

testPage(
  "without scripts it is the text report",
  "hostile",
  async (page) => {
    assert.ok((await page.locator("body").innerText()).includes(`error[missing-method]: ${MARKUP}`));
  },
  { javaScriptEnabled: false },
);

testPage("50,000 findings stay under 5 MB, and the last can be found", "large", async (page) => {
  assert.ok(statSync(pathOf("large.html")).size < 5e6);
  assert.equal((await titles(page)).length, 60);
  await page.getByRole("searchbox").fill("absent.Class49999");
  assert.deepEqual(await titles(page), ["library 1999 is absent"]);
});

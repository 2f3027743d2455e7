// The built site, served under a path of its own with no special headers, in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
const BUILD = path.resolve(ROOT, process.env.BUILD ?? "build");
export const SITE = `${BUILD}/web`;
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2, locale: "ko-KR" };
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript", ".svg": "image/svg+xml" };

/** `asked` has every file that was asked for; one that matches `refuses` gets an error. */
export const host = { asked: [], refuses: undefined };
export const scratch = fs.mkdtempSync(`${os.tmpdir()}/jogak-web-`);

const server = http.createServer((request, response) => {
  const name = /^\/some\/where\/(.*)/.exec(request.url)?.[1].replace(/^$/, "index.html");
  host.asked.push(name);
  if (!fs.existsSync(`${SITE}/${name}`) || host.refuses?.test(name)) return response.writeHead(404).end();
  response.setHeader("content-type", TYPES[path.extname(name)] ?? "application/octet-stream");
  fs.createReadStream(`${SITE}/${name}`).pipe(response);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const ADDRESS = `http://127.0.0.1:${server.address().port}/some/where/`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const errors = [];
server.unref();

after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true, force: true });
  assert.deepEqual(errors, [], "the page threw an error");
});

export async function open(hash = "", options = {}) {
  const page = await browser.newPage({ locale: "en-GB", viewport: { width: 1280, height: 800 }, permissions: ["clipboard-read", "clipboard-write"], ...options });
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.goto(ADDRESS + hash);
  await page.waitForSelector(hash === "#check" ? ".cm-content" : "#answer:not(:empty)");
  return page;
}

export function command(words, input) {
  return spawnSync(`${BUILD}/jogak`, words, { input, encoding: "utf8", env: { ...process.env, TMPDIR: scratch }, maxBuffer: 1 << 28 });
}

/** Rows that take seconds each: the first of each kind, or with THOROUGH=1 all of them. */
export function some(rows, kind) {
  const kinds = rows.map((row) => String(kind(row)));
  return rows.filter((_, index) => process.env.THOROUGH || kinds.indexOf(kinds[index]) === index);
}

export const read = (file) => fs.readFileSync(path.resolve(ROOT, file), "utf8");
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function saved(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(click)]);
  await download.saveAs(`${scratch}/${download.suggestedFilename()}`);
  return `${scratch}/${download.suggestedFilename()}`;
}

export async function pasteCode(page, source) {
  await page.click(".cm-content");
  await page.keyboard.press("Control+a");
  await page.locator(".cm-content").evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, source);
}

/** Returns the report's text. */
export async function check(page, source) {
  await pasteCode(page, source);
  await page.click("#run");
  await page.waitForSelector("#run", { timeout: 180_000 });
  return page.innerText("#report");
}

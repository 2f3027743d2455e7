// The Solve tab, against the command.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import zlib from "node:zlib";
import { ADDRESS, clipboard, command, host, open, PHONE, read, ROOT, saved, SITE } from "./browser.mjs";

const answer = (page) => page.innerText("output");
const solved = (text) => command(["solve"], text).stdout.trim();

/** Where a cell of the board is, in a case of this size. */
async function boardCell(page, size, row, column) {
  const { width, height } = await page.locator("#stage").boundingBox();
  const cell = Math.min((height - 29) / size, width / 2 / size);
  return { position: { x: 3 + (column + 0.5) * cell, y: 26 + (row + 0.5) * cell } };
}

test("it opens on the first example, solved, in at most 300 KB", async () => {
  const page = await open();
  assert.equal(await answer(page), "14");
  const bytes = host.asked.reduce((sum, name) => sum + zlib.gzipSync(fs.readFileSync(`${SITE}/${name}`)).length, 0);
  assert.ok(bytes > 50_000 && bytes <= 300_000, `${bytes} bytes`);
});

test("every test file is read as the command reads it, and each refusal is in Korean", async () => {
  const page = await open("", { locale: "ko-KR", reducedMotion: "reduce" });
  const files = ["forms", "traps"].flatMap((folder) => fs.readdirSync(`${ROOT}/tests/cases/${folder}`).map((name) => `${ROOT}/tests/cases/${folder}/${name}`));
  let refused = 0;
  for (const file of files.filter((name) => !/\.(png|pbm|bin|tsv)$/.test(name))) {
    // The page, unlike the command, can read the older Korean encoding.
    const text = file.includes("cp949") ? new TextDecoder("euc-kr").decode(fs.readFileSync(file)) : fs.readFileSync(file);
    const { status, stdout, stderr } = command(["solve"], text);
    await page.setInputFiles("#file", file);
    await page.waitForFunction("document.getElementById('file').value === ''", null, { polling: 5 });
    const [shown, fault] = await page.evaluate("['answer', 'fault'].map((id) => document.getElementById(id).textContent)");
    assert.equal(shown, status === 0 ? stdout.split("\n")[0] : "?", file);
    if (status !== 0) assert.match(fault, new RegExp(`^${/:(\d+):\d+: /.exec(stderr)?.[1] ?? ""}.*[가-힣][^a-z]*\\.$`), file);
    refused += status !== 0;
  }
  assert.ok(refused > 10 && refused < files.length - 10);
});

test("random cases and a large one get the command's answers", async () => {
  const page = await open();
  for (const size of ["3", "17", "50"]) {
    await page.fill("#size", size);
    await page.click("#random");
    assert.equal(await answer(page), solved(await page.inputValue("#case")));
    assert.equal(await page.innerText("#notes"), "");
  }
  const large = JSON.stringify([7, 11].map((step) =>
    Array.from({ length: 600 }, (_, row) => Array.from({ length: 600 }, (_, column) => (row * row + step * column * row + column ** 3) % 997 % 2))));
  await page.setInputFiles("#file", { name: "large.json", mimeType: "text/plain", buffer: Buffer.from(large) });
  await page.getByText("but not drawn").waitFor();
  assert.equal(await answer(page), solved(large));
  assert.ok(await page.isHidden("#stage") && await page.locator("#census li").count() > 20);
});

test("an error is marked where it is, and the text is kept", async () => {
  const page = await open();
  const text = "# 😀 <img src=x>\n보드 = [[0,1],[1,7]]\ntable = [[1,0],[0,0]]";
  await page.fill("#case", text);
  assert.match(await page.innerText("#fault"), /^Line 2: A cell is 7/);
  assert.deepEqual([await page.textContent("#marks mark"), await page.inputValue("#case"), await answer(page)], ["7", text, "?"]);
  await page.fill("#case", text.replace("7", "1"));
  assert.equal(await answer(page), "1");
  assert.match(await page.innerText("#notes"), /from 3 x 3 to 50 x 50/);
});

test("the mouse and the keyboard draw, and Undo brings the text back", async () => {
  const page = await open();
  const typed = "[[1,1,1],[1,1,1],[1,1,1]], [[1,1,1],[0,0,0],[0,0,1]]";
  await page.fill("#case", typed);
  await page.hover("#stage", await boardCell(page, 3, 0, 0));
  await page.mouse.down();
  await page.hover("#stage", await boardCell(page, 3, 2, 0));
  await page.mouse.up();
  assert.equal(await answer(page), "3");
  assert.match(await page.innerText("#pointed"), /Hole A\s+The piece fits when turned 90°/);
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
  assert.deepEqual([await answer(page), solved(await page.inputValue("#case"))], ["4", "4"]);
  await page.click("#larger");
  assert.match(await page.inputValue("#case"), /\[0,1,0,1\],\n {2}\[1,1,1,1\]\]/);
  for (let i = 0; i < 3; i++) await page.click("#undo");
  assert.equal(await page.inputValue("#case"), typed);
});

test("on a phone a tap explains, and draws only once Draw is on", async () => {
  const page = await open("", PHONE);
  await page.tap("#stage", await boardCell(page, 6, 5, 0));
  assert.match(await page.innerText("#pointed"), /이 모양의 조각이 없습니다/);
  await page.tap("#draw");
  await page.tap("#stage", await boardCell(page, 6, 4, 0));
  assert.equal(await answer(page), solved(await page.inputValue("#case")));
  assert.notEqual(await answer(page), "14");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  await page.tap("#tongue");
  await page.reload();
  await page.getByText("Solve a case").waitFor();
});

test("each step has its own picture, at once where motion is unwanted", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  const pictures = new Set();
  for (const step of await page.locator("#steps button").all()) {
    await step.click();
    const picture = await page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
    await page.waitForTimeout(100);
    assert.equal(await page.locator("#stage").evaluate((canvas) => canvas.toDataURL()), picture);
    pictures.add(picture);
  }
  assert.equal(pictures.size, 4);
});

test("every copied form reads back, and the picture is the command's", async () => {
  const page = await open();
  for (const label of await page.locator("#form option").allInnerTexts()) {
    await page.selectOption("#form", { label });
    await page.click("#copy");
    assert.equal(solved(await clipboard(page)), "14", label);
  }
  assert.equal(read(await saved(page, "#save")), read("docs/example.svg"));
});

test("links of version 1 open, and a damaged one says so", async () => {
  const link = "#v1.6x6.yKZ3ic.6x6.mqbI2Q";
  const page = await open();
  await page.click("#share");
  assert.equal(await clipboard(page), ADDRESS + link);
  const other = await open("#v1.1x7.Pg.2x1.w");
  assert.equal(await other.inputValue("#case"), "game_board = [\n  [0,0,1,1,1,1,1]]\ntable = [\n  [1],\n  [1]]\n");
  await other.goto(ADDRESS + link.slice(0, -1));
  assert.match(await other.innerText("#fault"), /cut short/);
});

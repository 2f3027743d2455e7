// The Check tab, against the command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { check, clipboard, command, host, open, pasteCode, PHONE, read, saved, scratch, some } from "./browser.mjs";

const page = await open("#check");

const RIGHT = {
  js: read("tests/command/solutions/quirks.js"),
  py: read("tests/command/solutions/quirks.py"),
  c: read("examples/solution.c"),
  cpp: read("tests/command/solutions/quirks.cpp"),
  java: read("tests/command/solutions/Quirks.java"),
};

function edited(language, ...edits) {
  return edits.reduce((source, [from, to]) => {
    assert.ok(source.includes(from), from);
    return source.replace(from, () => to);
  }, RIGHT[language]);
}

const START = { js: "  const waiting = new Map();", py: "    global total", cpp: "    printf(\"debug %d\\n\", 99);" };
const QUIET = { js: ["console.log(solution(", "void (("], py: ["print(solution(", "(("] };

/** The right solution, with one more line in it. */
function withLine(language, line) {
  if (language === "c") return RIGHT.c.replace(/^int solution\([^{]*\{/m, (head) => `${head}\n${line}`);
  return edited(language, [START[language], `${START[language]}\n${line}`], ...QUIET[language] ? [QUIET[language]] : []);
}

const lineOf = (source, text) => source.slice(0, source.indexOf(text)).split("\n").length;
const verdict = () => page.innerText(".verdict span", { timeout: 1000 });

async function shownCase() {
  const grids = await page.locator(".sample").first().locator("svg").all();
  return Promise.all(grids.map(async (grid) => JSON.parse(await grid.getAttribute("aria-label"))));
}

const AS_THE_COMMAND = [
  ...["js", "py", "c", "cpp"].map((language) => ["right", language, RIGHT[language], "AC"]),
  ["flips", "js", edited("js", ["[column, -row]", "[column, row]"]), "WA"],
  ["throws", "js", withLine("js", "  game_board[table.length][0];"), "RE"],
  ["recurses for ever", "js", edited("js", ["grid[row][column] = 2;", ""], QUIET.js), "RE"],
  ["does not parse", "js", withLine("js", "  let 1a;"), "CE"],
  ["never turns", "py", edited("py", ["range(4)", "range(1)"]), "WA"],
  ["passes the edge", "py", edited("py", ["0 <= r < size", "0 <= r <= size"], QUIET.py), "RE"],
  ["does not parse", "py", withLine("py", "    if x = 1: pass"), "CE"],
  ["changes a library", "py", withLine("py", "    import math; math.pi += 1; total += int(math.pi) - 4"), "AC"],
  ["passes the heap's end", "c", withLine("c", "table[0][table_cols] = 0;"), "RE"],
  ["passes a local array's end", "c", withLine("c", "int few[5], *at = few; at[table_rows] = 1;"), "RE"],
  ["has a huge local array", "c", withLine("c", "volatile int room[1250][50][50]; room[0][0][0] = 0;"), "RE"],
  ["uses freed memory", "c", withLine("c", "int *gone = malloc(8); free(gone); gone[0] = 1;"), "RE"],
  ["reads what it never set", "c", withLine("c", "int *fresh = malloc(4); if (*fresh) return 0;"), "RE"],
  ["does not compile", "c", withLine("c", "undeclared = 1;"), "CE"],
  ["passes a vector's end", "cpp", withLine("cpp", "    table[0][size] = 0;"), "RE"],
];

for (const [name, language, source, expected] of some(AS_THE_COMMAND, ([, language, , verdict]) => (language === "cpp" ? language : [language, verdict]))) {
  test(`${language} that ${name}: the page says what the command says`, async () => {
    fs.writeFileSync(`${scratch}/solution.${language}`, source);
    const report = JSON.parse(command(["check", "--json", `${scratch}/solution.${language}`]).stdout);
    const text = await check(page, source);
    assert.deepEqual([await verdict(), report.verdict], [expected, expected], text);
    if (report.counterexample) assert.deepEqual(await shownCase(), [report.counterexample.game_board, report.counterexample.table]);
    for (const part of [report.hint, report.cause?.slice(1), report.output?.trim()].filter(Boolean)) assert.ok(text.includes(part), `${part}\n${text}`);
    // A stack may end at any line of a recursion, and only GCC warns of unset memory.
    if (!report.line || /stack|never set/.test(report.cause)) return;
    assert.match(text, new RegExp(`At line ${report.line}\\n`));
    assert.equal(await page.innerText(".at-fault"), source.split("\n")[report.line - 1]);
  });
}

test("an endless loop is ended, and its line is named", () => {
  const loops = { js: "  while (table) total++;", py: "    while table: total += 1", c: "for (;;) table[0][0] ^= 1;" };
  return Promise.all(Object.entries(loops).map(async ([language, loop]) => {
    const source = withLine(language, loop);
    assert.match(await check(await open("#check"), source), new RegExp(`^TLE[^]*endless loop[^]*at line ${lineOf(source, loop)}\\n`));
  }));
});

const MADE_UP_FOR = [
  ["js", "an unused import and an export", `const { log } = require("console");\n${RIGHT.js.replace("const solution", "export const solution")}`],
  ["cpp", "bits/stdc++.h, a long of 64 bits and a large local array", withLine("cpp", `    long wide = 1L << 40; unsigned long more = wide; long long most = LONG_MAX;
    volatile int room[1000000]; room[size] = 1; cout << wide << endl;
    if (more >> 40 != 1 || most < wide) return -1;`).replace("<stdio.h>", "<bits/stdc++.h>").replaceAll("visit", "seen")],
  ["py", "sys.maxsize and deep recursion", withLine("py", "    import sys; sys.setrecursionlimit(10**6); f = lambda n: n and f(n - 1); total += f(2500) + (sys.maxsize < 2**62)")],
];

for (const [language, what, source] of some(MADE_UP_FOR, () => "any")) {
  test(`${language}: the page makes up for ${what}`, async () => assert.match(await check(page, source), /^AC/));
}

for (const [language, line, what] of some([
  ["py", "    import numpy", "numpy"],
  ["py", "    import threading; threading.Thread().start()", "threading"],
  ["js", "  require('util').isDeepStrictEqual(1, 1);", 'require("util")'],
  ["js", "  const dive = (n) => n && dive(n - 1) + 1; dive(table.length > 20 ? 1e6 : 1);", "a deeper stack"],
  ["cpp", "    try { table.at(0); } catch (...) {}", "try, throw"],
  ["c", "int **rows = malloc(table_rows * sizeof(int));", "64-bit pointers"],
], ([language]) => language[0])) {
  test(`${language} that needs ${what} gets no verdict`, async () => {
    const text = await check(page, withLine(language, line));
    assert.ok(text.startsWith("No verdict") && text.includes(`does not have: ${what}`), text);
  });
}

test("a check can be stopped, and the code outlives a reload", async () => {
  await pasteCode(page, "function solution() { for (;;); }");
  await page.click("#run");
  await page.getByText("Running case 1 of").waitFor();
  await page.click("#stop");
  await page.waitForSelector("#run", { timeout: 5000 });
  await page.reload();
  assert.equal(await page.innerText(".cm-content"), "function solution() { for (;;); }");
  assert.equal(await page.inputValue("#language"), "javascript");
});

test("what a solution prints stays text, and it can reach no other origin", async () => {
  const other = page.url().replace("127.0.0.1", "localhost").replace("#check", "icon.svg?other");
  const text = await check(page, `function solution() {
    const request = new XMLHttpRequest(); request.open("GET", "${other}", false);
    try { request.send(); } catch {} console.log("<b id=made>x</b>"); return "<i>"; }`);
  assert.ok(text.includes("<b id=made>x</b>") && text.includes("'<i>'"), text);
  assert.equal(await page.locator("#made").count(), 0);
  assert.ok(!host.asked.includes("icon.svg?other"));
});

test("on a phone, in Korean, a failed download is tried again and leads to the bug", async () => {
  const phone = await open("#check", PHONE);
  host.refuses = /python_stdlib/;
  assert.match(await check(phone, edited("py", ["range(4)", "range(1)"])), /풀이의 잘못이 아닙니다/);
  host.refuses = undefined;
  await phone.getByText("다시 시도").click();
  assert.match(await phone.innerText(".hint", { timeout: 120_000 }), /회전 단계[^]*돌리지 않았을 때/);
  const expected = /기댓값 (\d+)/.exec(await phone.innerText(".sample"))[1];
  assert.equal(await phone.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  await phone.getByText("풀이 과정 보기").first().click();
  assert.equal(await phone.innerText("#answer"), expected);
});

test("the file for Java passes a right solution, and prints a case that a wrong one fails", async () => {
  await pasteCode(page, RIGHT.java);
  const kit = await saved(page, "#report .primary");
  const run = (source) => {
    fs.writeFileSync(`${scratch}/Solution.java`, source);
    return spawnSync("java", [kit], { cwd: scratch, encoding: "utf8" });
  };
  assert.equal(fs.readFileSync(await saved(page, "text=Save Solution.java"), "utf8"), RIGHT.java);
  const right = run(RIGHT.java);
  assert.match(right.stdout + right.stderr, /^AC: all \d+ cases passed.\n$/);
  const wrong = run("class Solution { static int n; int solution(int[][] b, int[][] t) { System.out.print(\"hi\"); return n++; } }");
  assert.equal(wrong.status, 1);
  const expected = /^WA: expected (\d+), and got 0.\s+Its output and messages:\s+hi/.exec(wrong.stdout)[1];
  assert.equal(command(["solve"], wrong.stdout.slice(wrong.stdout.indexOf("game_board"))).stdout, `${expected}\n`);
  assert.match(run("class Solution { int solution(int[][] b, int[][] t) { return b[99][0]; } }").stdout, /^RE[^]*Solution.java:1/);
  assert.match(run("class Solution { int solution(").stdout, /^CE/);
});

test("another language gets small cases with right answers", async () => {
  await pasteCode(page, "func solution(_ game_board:[[Int]], _ table:[[Int]]) -> Int { return 0 }");
  const cards = await page.locator(".sample").all();
  assert.equal(cards.length, 15);
  for (const card of cards) {
    let text = "";
    for (const name of ["game_board", "table"]) {
      await card.getByText(`Copy ${name}`).click();
      text += `${await clipboard(page)}\n`;
    }
    assert.match(await card.innerText(), new RegExp(`answer is ${command(["solve"], text).stdout}`));
  }
});

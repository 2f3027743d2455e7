// Runs a JavaScript solution. runner.c describes what is sent and replied.
// Each case loads the file into a new context, so even changed built-ins start afresh.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const util = require("node:util");
const vm = require("node:vm");

const REQUESTS = 3;
const REPLIES = 4;
const file = path.resolve(process.argv[2]);

// A context's globals are slow to look up, so the common ones are handed in as variables.
const BUILT_INS = "Array, Infinity, JSON, Map, Math, Number, Object, Set, String, undefined";
const NODE_GLOBALS = {
  Buffer, TextDecoder, TextEncoder, URL, clearInterval, clearTimeout, performance, process,
  queueMicrotask, setImmediate, setInterval, setTimeout, structuredClone,
  __dirname: path.dirname(file), __filename: file, require: createRequire(file),
};

class Invalid extends Error {}

/** @param {string} text */
function reply(text) {
  fs.writeSync(REPLIES, `${text.slice(0, 200).replace(/\s+/g, " ")}\n`);
}

/** @returns {string} the board and the table, as JSON */
function readCase() {
  const buffer = Buffer.alloc(1 << 14);
  let text = "";
  while (!text.includes("\n") || text.split("\n").length < 2 * parseInt(text, 10) + 2) {
    const length = fs.readSync(REQUESTS, buffer, 0, buffer.length, null);
    if (length === 0) process.exit(0);
    text += buffer.toString("latin1", 0, length);
  }
  const rows = text.trim().split("\n").slice(1).map((row) => `[${row.replaceAll(" ", ",")}]`);
  return `[[${rows.slice(0, rows.length / 2)}],[${rows.slice(rows.length / 2)}]]`;
}

/** @returns {vm.Script} one that runs the file, and gives its solution */
function compile() {
  const source = fs.readFileSync(file, "utf8")
    .replace(/^\uFEFF?#!/, "//")
    .replace(/^export (default )?(?=function|const|let|var|class)|^export (default \w+|{.*});?/gm, "");
  try {
    vm.compileFunction(source, [], { filename: file });
  } catch (error) {
    throw new Invalid(describeError(error));
  }
  const result = "typeof solution === 'undefined' ? module.exports.solution ?? module.exports : solution";
  const code = `((${BUILT_INS}) => function () {\n${source}\n;return ${result}})(${BUILT_INS})()`;
  return new vm.Script(code, { filename: file, lineOffset: -1 });
}

/**
 * @param {unknown} error
 * @returns {string} its stack, without the driver's and Node's own frames
 */
function describeError(error) {
  const text = util.types.isNativeError(error) ? String(error.stack) : `thrown: ${util.inspect(error)}`;
  return text.split("\n").filter((line) => !/^\s+at /.test(line) || line.includes(file)).join("\n");
}

/** @type {vm.Script | undefined} */
let script;

/**
 * @param {string} grids
 * @returns {string} the reply
 */
function run(grids) {
  try {
    script ??= compile();
    const module = { exports: {} };
    const context = vm.createContext({ ...NODE_GLOBALS, console, module, exports: module.exports });
    vm.runInContext("globalThis.global = globalThis", context);
    const solution = script.runInContext(context, { displayErrors: false });
    if (typeof solution !== "function") throw new Invalid(`${file} defines no function named solution`);
    const value = solution(...vm.runInContext("JSON.parse", context)(grids));
    return `value ${typeof value === "bigint" ? value : util.inspect(value, { depth: 1 })}`;
  } catch (error) {
    fs.writeSync(2, `${error instanceof Invalid ? error.message : describeError(error)}\n`);
    if (error instanceof Invalid) return "invalid";
    return /allocation failed/.test(describeError(error)) ? "memory" : "error";
  }
}

// This loop never yields, so output must not be left queued for the event loop.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, "_handle")?.setBlocking(true);

for (;;) {
  reply("ready");
  reply(run(readCase()));
  fs.readSync(REQUESTS, Buffer.alloc(1), 0, 1, null);
}

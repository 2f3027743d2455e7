// Loads a JavaScript solution, as a script or as a module, anew for each case that it runs.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const util = require("node:util");
const vm = require("node:vm");
const { parentPort, workerData } = require("node:worker_threads");
const builtins = require("./builtins.cjs");
const { withoutOwnCalls } = require("./dialect.cjs");

const REQUESTS = 3;
const REPLIES = 4;
const OWN_SOLUTION = "typeof solution === 'function' ? solution : undefined";
/** @type {string} */
const file = path.resolve(workerData.file);
const submitted = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
const { exit, memoryUsage } = process;

// With these, a solution can keep state where it cannot be restored, or leave work for later.
const LASTING = /\b(require\s*\(|(import|process|Buffer|crypto|performance|async|Promise|queueMicrotask|set(Timeout|Interval|Immediate))\b)/;
// Garbage from earlier cases must not count toward the memory limit.
const MOST_BYTES_LEFT = 32 << 20;

let moduleLoads = 0;

class Invalid extends Error {}

/** @param {string} text */
function reply(text) {
  fs.writeSync(REPLIES, `${text.slice(0, 200).replace(/\s+/g, " ")}\n`);
}

/** @returns {number[][][]} the board and the table */
function readCase() {
  const buffer = Buffer.alloc(1 << 14);
  let text = "";
  while (!text.includes("\n") || text.split("\n").length < 2 * parseInt(text, 10) + 2) {
    const length = fs.readSync(REQUESTS, buffer, 0, buffer.length, null);
    if (length === 0) exit(0);
    text += buffer.toString("latin1", 0, length);
  }
  const rows = text.trim().split("\n").slice(1).map((row) => JSON.parse(`[${row.replaceAll(" ", ",")}]`));
  return [rows.slice(0, rows.length / 2), rows.slice(rows.length / 2)];
}

/**
 * @param {unknown} error
 * @returns {string} its stack, without our frames and Node's own
 */
function describe(error) {
  const text = Error.isError(error) ? String(error.stack) : `thrown: ${util.inspect(error)}`;
  const lines = text.replaceAll("%20", " ").split("\n");
  return lines.filter((line) => !/^\s+at /.test(line) || line.includes(file)).join("\n");
}

/**
 * A module has no wrapper to reach into, so a copy of it exports its solution.
 * @param {string} source
 */
async function loadModule(source) {
  const { pathToFileURL } = require("node:url");
  const copy = path.join(workerData.folder, "solution.mjs");
  const moved = source.replace(/(\b(?:from|import)\s*["'])(\.\.?\/[^"']*)/g,
    (_, before, name) => before + new URL(name, pathToFileURL(file)));
  const url = file.replace(/\s/g, encodeURIComponent);
  fs.writeFileSync(copy, `${moved}\nexport const jogakSolution = ${OWN_SOLUTION};\n//# sourceURL=${url}`);
  try {
    const module = await import(`${pathToFileURL(copy)}?${moduleLoads++}`);
    return module.jogakSolution ?? module.solution ?? module.default;
  } catch (error) {
    const check = require("node:child_process").spawnSync(process.execPath, ["--check", copy], { encoding: "utf8" });
    if (check.status !== 0) throw new Invalid(check.stderr.replaceAll(copy, file).split("\n    at ")[0]);
    throw error;
  }
}

/** @param {string} source */
function loadScript(source) {
  const module = { exports: {} };
  const given = {
    exports: module.exports, require: require("node:module").createRequire(file), module,
    __filename: file, __dirname: path.dirname(file),
  };
  const script = vm.compileFunction(`${source}\n;return ${OWN_SOLUTION}`, Object.keys(given), { filename: file });
  return script.apply(module.exports, Object.values(given)) ?? Reflect.get(module.exports, "solution") ?? module.exports;
}

async function load() {
  const source = workerData.bare ? withoutOwnCalls(submitted) : submitted;
  if (file.endsWith(".mjs")) return loadModule(source);
  try {
    vm.compileFunction(source, [], { filename: file });
  } catch (error) {
    if (/^\s*(import|export)\b/m.test(source)) return loadModule(source);
    throw new Invalid(describe(error));
  }
  return loadScript(source);
}

/** @param {number[][][]} grids */
async function run([board, table]) {
  try {
    const solution = await load();
    if (typeof solution !== "function") throw new Invalid(`${file} defines no function named solution`);
    reply("loaded");
    const value = solution(board, table);
    return `value ${typeof value === "bigint" ? value : util.inspect(value, { depth: 1 })}`;
  } catch (error) {
    const text = error instanceof Invalid ? error.message : describe(error);
    fs.writeSync(2, `${text}\n`);
    if (error instanceof Invalid) return "invalid";
    return /allocation failed/.test(text) ? "memory" : "error 0";
  }
}

// A worker's own streams wait for its event loop, which a solution never yields to.
["stdout", "stderr"].forEach((name, index) => {
  const value = new (require("node:stream").Writable)({
    write(chunk, _, done) {
      fs.writeFileSync(1 + index, chunk);
      done();
    },
  });
  Object.defineProperty(process, name, { value });
});

function isLean() {
  const { heapUsed, external } = memoryUsage();
  return heapUsed + external < MOST_BYTES_LEFT;
}

const restore = LASTING.test(submitted) ? () => false : builtins.remember();

parentPort?.once("message", async () => {
  do {
    reply("ready");
    reply(await run(readCase()));
    fs.readSync(REQUESTS, Buffer.alloc(1), 0, 1, null);
  } while (restore() && isLean());
  parentPort?.postMessage("done");
  exit(0);
});

// Runs a JavaScript solution. runner.c describes what is sent and replied.
// Cases run in a worker thread, whose globals are as fast as Node's own. One that cannot be made fresh
// again retires, and the next takes over.
"use strict";

const fs = require("node:fs");
const { Worker } = require("node:worker_threads");

const REPLIES = 4;
const WORKERS_AHEAD = 2;
const [file, folder, megabytes, bare] = process.argv.slice(2);

function startWorker() {
  const worker = new Worker(`${__dirname}/worker.cjs`, {
    workerData: { file, folder, bare: Boolean(bare) },
    resourceLimits: { maxOldGenerationSizeMb: Number(megabytes), stackSizeMb: 1.2 },
    stdout: true,
    stderr: true,
  });
  /** @type {Promise<number | undefined>} the exit status, unless the worker retired */
  const ending = new Promise((resolve) => {
    worker.on("message", () => resolve(undefined));
    worker.on("exit", resolve);
    worker.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") fs.writeSync(REPLIES, "memory\n");
      else fs.writeSync(2, `${error.stack}\n`);
    });
  });
  return { worker, ending };
}

/**
 * Pauses a worker in the debugger, and prints its stack.
 * @param {Worker} worker
 */
function sayWhere(worker) {
  const session = new (require("node:inspector").Session)();
  const urls = new Map();
  session.connect();
  session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
    if (!workerInfo.title.toLowerCase().includes(`worker ${worker.threadId}`) && workerInfo.workerId !== `${worker.threadId}`) return;
    ["Debugger.enable", "Debugger.pause"].forEach((method, id) => {
      session.post("NodeWorker.sendMessageToWorker", { sessionId, message: JSON.stringify({ id, method }) });
    });
  });
  session.on("NodeWorker.receivedMessageFromWorker", ({ params: { message } }) => {
    const { method, params } = JSON.parse(message);
    if (method === "Debugger.scriptParsed") urls.set(params.scriptId, decodeURI(params.url));
    for (const { location } of method === "Debugger.paused" ? params.callFrames : []) {
      fs.writeSync(2, `${urls.get(location.scriptId)}:${location.lineNumber + 1}\n`);
    }
  });
  session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
}

async function serve() {
  if (parseInt(process.versions.node, 10) < 26) throw new Error(`Node ${process.versions.node} is too old`);
  const workers = Array.from({ length: WORKERS_AHEAD }, startWorker);
  process.on("SIGQUIT", () => sayWhere(workers[0].worker));
  for (;;) {
    workers.push(startWorker());
    workers[0].worker.postMessage("your turn");
    const status = await workers[0].ending;
    if (status !== undefined) process.exit(status);
    workers.shift();
  }
}

serve();

// Runs a JavaScript solution on one case. This is appended to the solution, which has been wrapped
// in `jogakLoad`, and the two are the whole script of a worker that runs nothing else.

import { Lack, type Order, type Outcome, Run, serve, type Stream, Verdict } from "./protocol";

declare function jogakLoad(...given: unknown[]): unknown;

const NODE_NAMES = /\b(Buffer|setImmediate|__dirname|__filename)\b.* not defined/;

// The contest's Node has these, and an older browser may not.
const NEWER = {
  toSorted: [], toReversed: [], toSpliced: [], with: [], groupBy: Object, union: new Set(),
  intersection: new Set(), difference: new Set(), isSubsetOf: new Set(), toArray: [].values(),
};

/** The method that an error is about, if only this browser lacks it. */
const lackingMethod = (message: string) =>
  Object.entries(NEWER).find(([name, owner]) => !(name in owner) && message.includes(`.${name} is not a`))?.[0];

class Late extends Error {}

function inspect(value: unknown, depth = 0): string {
  const inner = (items: Iterable<unknown>): string => (depth > 3 ? "…" : Array.from(items, (item) => inspect(item, depth + 1)).join(", "));
  if (typeof value === "string") return `'${value}'`;
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (Array.isArray(value)) return `[ ${inner(value)} ]`;
  if (Symbol.iterator in value) return `${value.constructor.name} { ${inner(value as Iterable<unknown>)} }`;
  return `{ ${Object.entries(value).map(([key, item]) => `${key}: ${inner([item])}`).join(", ")} }`;
}

/** As much of Node as solutions use. */
function imitateNode(run: Run): unknown[] {
  const log = (stream: Stream) => (...values: unknown[]): void =>
    run.print(stream, () => `${values.map((value) => (typeof value === "string" ? value : inspect(value))).join(" ")}\n`);
  const out = log("output");
  Object.assign(console, { log: out, info: out, debug: out, table: out, dir: out, warn: log("messages"), error: log("messages") });
  const lack = (what: string): never => {
    throw new Lack(what);
  };
  const stdout = { write: (text: unknown): void => run.print("output", () => String(text)) };
  const process = new Proxy({ stdout, env: {}, argv: [] }, { get: (own, name) => Reflect.get(own, name) ?? lack(`process.${String(name)}`) });
  Object.assign(self, { process, global: self });
  // An editor adds imports that are never used, so only a use counts.
  const unusable = (name: string): unknown => new Proxy(() => lack(`require("${name}")`), { get: () => unusable(name) });
  const module = { exports: {} };
  return [module.exports, unusable, module];
}

function explain(error: unknown): Outcome {
  if (error instanceof Lack) throw error;
  const text = error instanceof Error ? String(error) : `thrown: ${inspect(error)}`;
  const lacking = NODE_NAMES.exec(text)?.[1] ?? lackingMethod(text);
  if (lacking) throw new Lack(lacking);
  if (error instanceof Late) return { verdict: Verdict.TLE, line: Number(error.message) };
  const frames = String((error as Error)?.stack).matchAll(/blob:.*?:(\d+):\d+\)?$/gm);
  const lastLine = String(jogakLoad).split("\n").length;
  const line = Array.from(frames, (frame) => Number(frame[1])).find((number) => number < lastLine);
  return { verdict: /allocation failed|out of memory/i.test(text) ? Verdict.MLE : Verdict.RE, messages: `${text}\n`, line };
}

serve((order: Order): Outcome => {
  const run = new Run(order);
  let rounds = 0;
  const tick = (line: number): void => {
    if (++rounds % 256 === 0 && run.isLate) throw new Late(String(line));
  };
  try {
    const solution = jogakLoad(...imitateNode(run), tick);
    if (typeof solution !== "function") return { verdict: Verdict.CE, messages: "solution.js defines no function named solution\n" };
    run.loaded();
    return run.end({ verdict: Verdict.AC, value: inspect(solution(order.board, order.table)) });
  } catch (error) {
    return run.end(explain(error));
  }
});

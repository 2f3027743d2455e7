import { javascriptLanguage } from "@codemirror/lang-javascript";
import { withoutOwnCalls } from "../../../src/run/languages/javascript/dialect.cjs";
import { Manner, type Order, type Outcome, Lack, Verdict } from "../runners/protocol";
import { Remote, type Runner, ScriptError, type Watcher } from "./workers";

const WORKERS_AHEAD = 2;

/** Makes each loop's body say its line, so that a run can tell where it is stuck. */
function withTicks(source: string): string {
  const insertions: [at: number, text: string][] = [];
  javascriptLanguage.parser.parse(source).iterate({
    enter({ name, from, node }) {
      if (!/^(For|While|Do)Statement$/.test(name)) return;
      const body = name === "DoStatement" ? node.firstChild?.nextSibling : node.lastChild;
      if (body) insertions.push([body.from, `if(jogakTick(${source.slice(0, from).split("\n").length}));else `]);
    },
  });
  return insertions.sort(([a], [b]) => b - a).reduce((text, [at, tick]) => text.slice(0, at) + tick + text.slice(at), source);
}

/** Every line of the solution keeps its number. */
function wrapped(source: string, { manner, wantsLine }: Order): string {
  const imported = /^\s*import\b[^("]*?["']([^"']+)/m.exec(source);
  if (imported) throw new Lack(`import "${imported[1]}"`);
  let body = source.replace(/^#!/, "//").replace(/^([ \t]*)export\s*\{[^}\n]*\}|^([ \t]*)export (?:default )?/gm, "$1$2");
  if (manner === Manner.WithoutOwnCalls) body = withoutOwnCalls(body);
  return `function jogakLoad(exports, require, module, jogakTick) {${wantsLine ? withTicks(body) : body}
;return typeof solution === "function" ? solution : module.exports.solution ?? module.exports}\n`;
}

export async function javascriptRunner(source: string, watcher: Watcher): Promise<Runner> {
  const response = await fetch("runners/javascript.js", watcher);
  if (!response.ok) throw new Error(`javascript.js: HTTP ${response.status}`);
  const driver = await response.text();
  const ahead: Remote[] = [];

  function take(order: Order): Remote {
    const start = (): Remote => new Remote(wrapped(source, order) + driver);
    if (order.wantsLine || order.manner !== Manner.AsSubmitted) return start();
    while (ahead.length <= WORKERS_AHEAD) ahead.push(start());
    return ahead.shift() as Remote;
  }

  return {
    manners: 1 << Manner.AsSubmitted | 1 << Manner.WithoutOwnCalls,
    async run(order): Promise<Outcome> {
      const worker = take(order);
      try {
        return await worker.runCase(order, watcher);
      } catch (error) {
        if (!(error instanceof ScriptError && error.message.includes("SyntaxError"))) throw error;
        const line = Math.min(error.line, source.trimEnd().split("\n").length);
        return { verdict: Verdict.CE, line, messages: error.message.replace(/^Uncaught /, "") };
      } finally {
        worker.end();
      }
    },
    close: () => ahead.forEach((worker) => worker.end()),
  };
}

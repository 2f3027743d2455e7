// Runs a Python solution in Pyodide. Starting Python takes seconds, so each case instead begins
// from a copy of all its memory, made before the solution first ran.

import type { loadPyodide, PyodideInterface } from "pyodide";
import loader from "text:../../../src/run/languages/python/loader.py";
import driver from "text:../../runtime/driver.py";
import { download } from "./download";
import { Manner, MAX_MEGABYTES, type Order, type Outcome, Run, serve, Verdict } from "./protocol";

const SIGINT = 2;

class Python {
  private readonly driver: { prepare(): void; run(rows: string, bare: boolean, onLoad: () => void): string };
  private readonly started: Uint8Array;
  private prepared: Uint8Array;
  private run?: Run;
  private stoppedAs?: Verdict;

  constructor(private readonly pyodide: PyodideInterface) {
    pyodide.FS.writeFile("loader.py", loader);
    pyodide.FS.writeFile("jogak_driver.py", driver);
    pyodide.setStdin({ stdin: () => null });
    pyodide.setStdout({ write: (bytes: Uint8Array) => this.run?.write("output", bytes) ?? bytes.length });
    pyodide.setStderr({ write: (bytes: Uint8Array) => this.run?.write("messages", bytes) ?? bytes.length });
    const { prepare, run } = pyodide.pyimport("jogak_driver");
    this.driver = { prepare: prepare.copy(), run: run.copy() };
    // Python looks here for a signal as it runs. Shared memory would need special headers.
    let looks = 0;
    const get = (): number => (++looks % 256 === 0 && this.mustStop() ? SIGINT : 0);
    pyodide.setInterruptBuffer(Object.defineProperty({}, 0, { get, set: Number }) as Uint8Array);
    this.started = this.prepared = this.memory.slice();
  }

  private get memory(): Uint8Array {
    return Reflect.get(this.pyodide, "_module").HEAPU8;
  }

  private mustStop(): boolean {
    if (!this.run || this.stoppedAs) return false;
    if (this.run.isLate) this.stoppedAs = Verdict.TLE;
    if (this.memory.length > MAX_MEGABYTES << 20) this.stoppedAs = Verdict.MLE;
    return Boolean(this.stoppedAs);
  }

  prepare(source: string): void {
    this.memory.set(this.started);
    this.pyodide.FS.writeFile("solution.py", source);
    this.driver.prepare();
    this.prepared = this.memory.slice();
  }

  runCase(order: Order): Outcome {
    this.memory.set(this.prepared);
    const run = this.run = new Run(order);
    this.stoppedAs = undefined;
    try {
      const reply = this.driver.run(JSON.stringify([...order.board, ...order.table]), order.manner === Manner.WithoutOwnCalls, () => run.loaded());
      return run.end(this.outcomeOf(reply, run));
    } catch (error) {
      return run.end({ verdict: Verdict.RE, messages: String(error), isSpent: true });
    } finally {
      this.run = undefined;
    }
  }

  private outcomeOf(reply: string, run: Run): Outcome {
    const [word] = reply.split(" ", 1);
    const rest = reply.slice(word.length + 1);
    if (word === "memory" || this.stoppedAs === Verdict.MLE) return { verdict: Verdict.MLE, isSpent: true };
    if (word === "value") return { verdict: Verdict.AC, value: rest };
    return { verdict: word === "invalid" ? Verdict.CE : Verdict.RE, line: Number(rest), ...run.isLate && { messages: "" } };
  }
}

async function start(): Promise<Python> {
  const indexURL = await download("python");
  const load: typeof loadPyodide = (await import(`${indexURL}pyodide.mjs`)).loadPyodide;
  return new Python(await load({ indexURL }));
}

let python: Python | undefined;

serve(async (request: Order | string) => {
  python ??= await start();
  return typeof request === "string" ? python.prepare(request) : python.runCase(request);
});

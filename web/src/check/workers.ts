// The page's side of a worker: asking it one thing at a time, and ending it when it hangs.

import { Lack, type Message, type Order, type Outcome, Verdict } from "../runners/protocol";

/** How long a run may go on past its limit, to say where it is. */
const GRACE_SECONDS = 0.3;

export interface Watcher {
  signal: AbortSignal;
  downloading(done: number, total: number): void;
  preparing(): void;
}

/** A way to run one solution. */
export interface Runner {
  /** A bit for each. */
  manners: number;
  run(order: Order): Promise<Outcome>;
  close(): void;
}

/** Errors that show what a browser lacks. `what` may name the sign's groups, as in $1. */
export type LackSigns = [sign: RegExp, what: string][];

export function throwIfLacking(signs: LackSigns, messages: string): void {
  for (const [sign, what] of signs) {
    const found = sign.exec(messages);
    if (found) throw new Lack(found[0].replace(sign, what));
  }
}

export class ScriptError extends Error {
  constructor(message: string, readonly line: number) {
    super(message);
  }
}

export class Remote {
  isEnded = false;
  private readonly worker: Worker;
  private readonly broken: Promise<never>;

  /** A worker from a blob is bound by the page's content security policy; one from a file is not. */
  constructor(script: string) {
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.worker = new Worker(address, { type: script.startsWith("import ") ? "module" : "classic" });
    URL.revokeObjectURL(address);
    this.broken = new Promise((_, reject) => {
      this.worker.onerror = (event) => {
        event.preventDefault();
        reject(new ScriptError(event.message ?? "a script did not load", event.lineno));
      };
    });
    this.broken.catch(() => this.end());
  }

  static of(name: "python" | "compiler" | "program"): Remote {
    return new Remote(`import ${JSON.stringify(new URL(`runners/${name}.js`, document.baseURI))}`);
  }

  end(): void {
    this.isEnded = true;
    this.worker.terminate();
  }

  /** `hear` may end the wait by giving the reply itself. */
  async ask<Reply>(request: unknown, watcher: Watcher, hear?: (message: Message, give: (reply: Reply) => void) => void): Promise<Reply> {
    const settled = new AbortController();
    try {
      return await Promise.race([this.broken, new Promise<Reply>((resolve, reject) => {
        watcher.signal.throwIfAborted();
        watcher.signal.addEventListener("abort", () => reject(watcher.signal.reason), settled);
        this.worker.onmessage = ({ data }: MessageEvent<Message>) => {
          if (data.kind === "done") resolve(data.reply as Reply);
          else if (data.kind === "lacks") reject(new Lack(data.what));
          else if (data.kind === "failed") reject(new Error(data.what));
          else if (data.kind === "downloading") watcher.downloading(data.done, data.total);
          else hear?.(data, resolve);
        };
        this.worker.postMessage(request);
      })]);
    } catch (error) {
      this.end();
      throw error;
    } finally {
      settled.abort();
    }
  }

  async runCase(order: Order, watcher: Watcher): Promise<Outcome> {
    const heard = { whileLoading: true, output: "", messages: "" };
    let timer = 0;
    const outcome = await this.ask<Outcome>(order, watcher, (message, give) => {
      const giveUp = (): void => give({ verdict: Verdict.TLE, seconds: order.seconds, isSpent: true });
      if (message.kind === "started") timer = window.setTimeout(giveUp, 1000 * (order.seconds + GRACE_SECONDS));
      if (message.kind === "loaded") heard.whileLoading = false;
      if (message.kind === "printed") heard[message.stream] += message.text;
    }).finally(() => clearTimeout(timer));
    if (outcome.isSpent) this.end();
    return { ...heard, ...outcome };
  }
}

// What the page and its workers say to each other. The enums have the order of those in judge.h.

import type { Grid } from "../jogak";

export const enum Verdict { AC, WA, RE, TLE, MLE, CE }
export const enum Manner { AsSubmitted, WithChecks, WithZeroedMemory, WithoutOwnCalls }

export const MAX_MEGABYTES = 1024;
const MAX_PRINTED = 4000;

export interface Order {
  board: Grid;
  table: Grid;
  manner: Manner;
  seconds: number;
  wantsLine: boolean;
}

export interface Outcome {
  /** AC for any value; the judge compares it. */
  verdict: Verdict;
  whileLoading?: boolean;
  seconds?: number;
  line?: number;
  value?: string;
  output?: string;
  messages?: string;
  /** Where compiled code was, innermost first. */
  offsets?: number[];
  /** The worker cannot run another case. */
  isSpent?: boolean;
}

export type Stream = "output" | "messages";

export type Message =
  | { kind: "downloading"; done: number; total: number }
  | { kind: "started" | "loaded" }
  | { kind: "printed"; stream: Stream; text: string }
  | { kind: "done"; reply: unknown }
  | { kind: "lacks" | "failed"; what: string };

/** The solution needs something that the contest's judge has, and the browser has not. */
export class Lack extends Error {}

// A solution may replace these.
const post: (message: Message) => void = self.postMessage.bind(self);
export const now = performance.now.bind(performance);

export function serve<Request>(answer: (request: Request) => unknown): void {
  self.addEventListener("message", async ({ data }) => {
    try {
      post({ kind: "done", reply: await answer(data) });
    } catch (error) {
      post({ kind: error instanceof Lack ? "lacks" : "failed", what: error instanceof Error ? error.message : String(error) });
    }
  });
}

export function tellDownload(done: number, total: number): void {
  post({ kind: "downloading", done, total });
}

/** One run of a solution. Prints are sent as they come, so that they outlive a worker that hangs. */
export class Run {
  private readonly room = { output: MAX_PRINTED, messages: MAX_PRINTED };
  private readonly decoder = new TextDecoder();
  private readonly start = now();

  constructor(private readonly order: Order) {
    post({ kind: "started" });
  }

  get isLate(): boolean {
    return now() - this.start > 1000 * this.order.seconds;
  }

  loaded(): void {
    post({ kind: "loaded" });
  }

  print(stream: Stream, text: () => string): void {
    if (this.room[stream] <= 0) return;
    const kept = text().slice(0, this.room[stream]);
    this.room[stream] -= kept.length;
    post({ kind: "printed", stream, text: kept });
  }

  write(stream: Stream, bytes: Uint8Array): number {
    this.print(stream, () => this.decoder.decode(bytes, { stream: true }));
    return bytes.length;
  }

  end(outcome: Outcome): Outcome {
    return { ...outcome, seconds: (now() - this.start) / 1000, ...this.isLate && { verdict: Verdict.TLE } };
  }
}

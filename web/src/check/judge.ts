// Drives the judge, which is C. When it wants a case run it pauses, by unwinding its stack; the
// page runs the case and calls it again, and it winds back to where it was.

import type { Case, Jogak } from "../jogak";
import { Lack, type Order, type Outcome } from "../runners/protocol";
import type { Runner } from "./workers";

export const SECONDS_FOR_A_CASE = 10;

const MOST_OVERHEAD_SECONDS = 0.05;

/** Up to this side, only a recursion that does not end can exhaust a browser's stack. */
const SHALLOW_SIDE = 12;

export const enum Stage { RunningCases, Shrinking, Experimenting }

export interface Sample extends Case {
  got: number | null;
}

/** As `jogak check --json` gives it, with the sentence that the command says about its timing. */
export interface Report {
  verdict: "AC" | "WA" | "RE" | "TLE" | "MLE" | "CE";
  cases: number;
  counterexample: Sample | null;
  nearest: Sample | null;
  hint: string | null;
  step: string | null;
  cause: string | null;
  messages: string | null;
  output: string | null;
  timing: "slow" | "endless" | null;
  timingSentence: string | null;
  line: number | null;
  seconds: number;
  groups: { name: string; run: number; passed: number }[];
}

export class TooSlow extends Error {}

function handOver({ calls, memory }: Jogak, outcome: Outcome): void {
  [outcome.value, "", outcome.output, outcome.messages].forEach((text, field) => {
    const room = new Uint8Array(memory.buffer, calls.outcome_text(field), calls.outcome_room(field));
    room[new TextEncoder().encodeInto(text ?? "", room.subarray(0, -1)).written] = 0;
  });
  calls.take_outcome(outcome.verdict, Number(outcome.whileLoading ?? true), outcome.seconds ?? 0, outcome.line ?? 0);
}

/** A failure that may be the browser's is no verdict. */
function trusted(report: Report): Report {
  const side = report.counterexample?.table.length ?? 0;
  if (side > SHALLOW_SIDE && /Maximum call stack|too much recursion/.test(report.messages ?? "")) throw new Lack("a deeper stack");
  if (report.verdict === "TLE" && report.timing === "slow") throw new TooSlow();
  return report;
}

export async function judge(jogak: Jogak, runner: Runner, progress: (stage: Stage, done: number, total: number) => void): Promise<Report> {
  let order: Order | undefined;
  let clock = 0;
  const instance = await jogak.another({
    run(json, manner, seconds, wantsLine) {
      if (order) {
        instance.calls.asyncify_stop_rewind();
        order = undefined;
      } else {
        const { game_board: board, table }: Case = JSON.parse(instance.text(json));
        order = { board, table, manner, seconds, wantsLine: Boolean(wantsLine) };
        instance.calls.asyncify_start_unwind(pauseRoom);
      }
      return 1;
    },
    clock: () => clock,
    progress: (stage, done, total) => Number(progress(stage, done, total)),
  });
  const { calls } = instance;
  const pauseRoom = calls.pause_room();

  for (;;) {
    const reply = calls.check(runner.manners, SECONDS_FOR_A_CASE);
    if (!order) {
      const { report, timing } = JSON.parse(instance.text(reply));
      return trusted({ ...report, timingSentence: timing });
    }
    calls.asyncify_stop_unwind();
    const start = performance.now();
    const outcome = await runner.run(order);
    // A download or a build must use up none of the judge's time.
    clock += Math.min((performance.now() - start) / 1000, (outcome.seconds ?? 0) + MOST_OVERHEAD_SECONDS);
    handOver(instance, outcome);
    calls.asyncify_start_rewind(pauseRoom);
  }
}

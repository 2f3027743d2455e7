import { Manner, type Outcome, Verdict } from "../runners/protocol";
import { type LackSigns, Remote, type Runner, throwIfLacking, type Watcher } from "./workers";

/** The errors by which this Python shows that it is not the contest's. */
const LACKS: LackSigns = [
  [/No module named '(numpy|scipy|pandas|resource|_multiprocessing)/, "$1"],
  [/can't start new thread|can't specify stack size|setting stack size not supported/, "threading"],
  [/index-sized integer|too large to convert to C/, "a 64-bit index"],
];

/** It outlives a check, as it takes seconds to start. */
let python: Remote | undefined;

export async function pythonRunner(source: string, watcher: Watcher): Promise<Runner> {
  let prepared: Remote | undefined;
  return {
    manners: 1 << Manner.AsSubmitted | 1 << Manner.WithoutOwnCalls,
    async run(order): Promise<Outcome> {
      if (!python || python.isEnded) python = Remote.of("python");
      if (prepared !== python) {
        watcher.preparing();
        await (prepared = python).ask(source, watcher);
      }
      const outcome = await python.runCase(order, watcher);
      if (outcome.verdict === Verdict.RE) throwIfLacking(LACKS, outcome.messages ?? "");
      if (outcome.verdict === Verdict.CE) outcome.line = Number(/", line (\d+)/.exec(outcome.messages ?? "")?.[1] ?? 0);
      return outcome;
    },
    close() {},
  };
}

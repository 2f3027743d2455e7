// Runs a compiled solution. Each case has a new instance, and so fresh memory.

import { ConsoleStdout, File, OpenFile, WASI, WASIProcExit } from "@bjorn3/browser_wasi_shim";
import { Lack, Manner, type Order, type Outcome, Run, serve, Verdict } from "./protocol";

export interface ProgramOrder extends Order {
  bytes: Uint8Array;
}

const POISON = 0xbe;
const UNDEFINED_BEHAVIOUR: Record<string, string> = {
  out_of_bounds: "index out of bounds",
  load_invalid_value: "load of what is not a valid value for type bool",
  divrem_overflow: "division by zero",
  shift_out_of_bounds: "shift exponent is too large or negative",
  missing_return: "the end of a function was reached without returning a value",
};

class Stop extends Error {
  constructor(readonly verdict: Verdict, message = "") {
    super(message);
  }
}

/** What the program calls and nothing defines. */
function standIn(name: string): () => void {
  const broken = /^__ubsan_handle_(\w+?)(_v1)?(_abort)?$/.exec(name)?.[1];
  if (broken) {
    return () => {
      throw new Stop(Verdict.RE, UNDEFINED_BEHAVIOUR[broken] ?? "signed integer overflow");
    };
  }
  if (/^__(asan|sanitizer)_/.test(name)) return Number;
  if (/^(__cxa_|_Unwind|pthread_|clock$|setjmp|longjmp|signal$|getrusage)/.test(name)) throw new Lack(name);
  throw new Stop(Verdict.CE, `undefined reference to ${name}`);
}

function explain(error: unknown): Outcome {
  if (error instanceof Lack) throw error;
  // Other processors let a function be called with the wrong number of arguments.
  if (/signature.mismatch/.test(String((error as Error).stack))) throw new Lack("a call that does not match its function's declaration");
  const offsets = Array.from(String((error as Error).stack).matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g), (frame) => Number(frame[1]));
  const text = error instanceof WASIProcExit ? `exit(${error.code})` : (error as Error).message;
  // A failed assertion has said its own words, and then traps.
  const messages = /^(unreachable.*)?$/i.test(text) ? "" : `${text}\n`;
  return { verdict: error instanceof Stop ? error.verdict : Verdict.RE, offsets, ...messages && { messages } };
}

const modules = new Map<Manner, WebAssembly.Module>();

serve((order: ProgramOrder): Outcome => {
  const module = modules.get(order.manner) ?? new WebAssembly.Module(order.bytes);
  modules.set(order.manner, module);
  const run = new Run(order);
  const streams = (["output", "messages"] as const).map((stream) => new ConsoleStdout((bytes) => run.write(stream, bytes)));
  const wasi = new WASI([], [], [new OpenFile(new File([])), ...streams], { debug: false });
  const page = {
    cell: (grid: number, row: number, column: number): number => (grid ? order.table : order.board)[row][column],
    fresh_byte: (): number => (order.manner === Manner.WithChecks ? POISON : 0),
    tick(): void {
      if (run.isLate) throw new Stop(Verdict.TLE);
    },
    fault(text: number): never {
      const bytes = new Uint8Array(wasi.inst.exports.memory.buffer, text);
      throw new Stop(Verdict.RE, new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
    },
    starve(): never {
      throw new Stop(Verdict.MLE);
    },
  };
  try {
    const missing = WebAssembly.Module.imports(module).filter((wanted) => wanted.module === "env");
    const env = Object.fromEntries(missing.map(({ name }) => [name, standIn(name)]));
    const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport, page, env });
    const exports = instance.exports as { memory: WebAssembly.Memory; run_case(size: number): number };
    wasi.initialize({ exports });
    run.loaded();
    return run.end({ verdict: Verdict.AC, value: String(exports.run_case(order.board.length)) });
  } catch (error) {
    return run.end(explain(error));
  }
});

// The solution's own line may lie under many frames of the standard library.
Object.assign(Error, { stackTraceLimit: 40 });

// The C, as WebAssembly. web/wasm has the other side of each call.

import { WASI } from "@bjorn3/browser_wasi_shim";

export type Grid = number[][];
export type Cell = [row: number, column: number];
export type Pair<T> = [board: T, table: T];

export interface Case {
  game_board: Grid;
  table: Grid;
  expected: number;
}

export interface Region {
  /** Its index among the regions of the other grid, or -1. */
  partner: number;
  turns: number;
  label: string;
  colour: string;
  isDark: boolean;
  reason: string | null;
  cells: Cell[];
}

export interface Solved {
  cases: number;
  passedLines: [first: number, last: number][];
  filled: number;
  shapes: number;
  counts: Pair<number>;
  sizes: Pair<[rows: number, columns: number]>;
  breach: string | null;
  census: { holes: number; pieces: number; size: number; cells: Cell[] }[];
  /** Absent if the case is too large to draw. */
  regions?: Pair<Region[]>;
}

export interface InputError {
  error: string;
  line: number;
  /** In characters, from 1. */
  column: number;
}

export interface Language {
  index: number;
  name: string;
  title: string;
  signature: string | null;
}

type Calls = Record<string, (...values: number[]) => number>;

export class Jogak {
  private constructor(
    private readonly module: WebAssembly.Module,
    readonly calls: Calls,
    readonly memory: WebAssembly.Memory,
  ) {}

  static async load(): Promise<Jogak> {
    const response = await fetch("jogak.wasm");
    return Jogak.start(await WebAssembly.compile(await response.arrayBuffer()));
  }

  private static async start(module: WebAssembly.Module, page?: Calls): Promise<Jogak> {
    const wasi = new WASI([], [], [], { debug: false });
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: wasi.wasiImport,
      page: page ?? { run: Number, clock: Number, progress: Number },
    });
    const exports = instance.exports as Calls & { memory: WebAssembly.Memory };
    wasi.initialize({ exports });
    return new Jogak(module, exports, exports.memory);
  }

  /** Another instance with a memory of its own. `page` is what the judge calls. */
  another(page?: Calls): Promise<Jogak> {
    return Jogak.start(this.module, page);
  }

  text(address: number): string {
    const bytes = new Uint8Array(this.memory.buffer, address >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  solve(bytes: Uint8Array, wantedCase = 0): Solved | InputError {
    const room = this.calls.text_room(bytes.length) >>> 0;
    if (!room) throw new RangeError("out of memory");
    new Uint8Array(this.memory.buffer, room).set(bytes);
    return JSON.parse(this.text(this.calls.solve(wantedCase)));
  }

  /** Of the case that was last solved. */
  picture(): string {
    return this.text(this.calls.picture());
  }

  /** The case that was last solved, as code that runs it, or else in the contest's form. */
  print(language?: Language): string {
    return this.text(this.calls.print(language?.index ?? -1));
  }

  languages(): Language[] {
    return JSON.parse(this.text(this.calls.languages()));
  }

  randomCase(size: number, seed: number): Case {
    return JSON.parse(this.text(this.calls.random_case(size, seed)));
  }

  allCases(): Case[] {
    return this.text(this.calls.all_cases()).trim().split("\n").map((line) => JSON.parse(line));
  }
}

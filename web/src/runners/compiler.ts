// Builds a C or C++ solution with Clang, and finds the line that an address of it belongs to.

import type * as Clang from "@yowasp/clang";
import cAdapter from "text:../../../src/run/languages/c/adapter.c";
import cppAdapter from "text:../../../src/run/languages/cpp/adapter.cpp";
import allHeaders from "text:../../runtime/bits/stdc++.h";
import checks from "text:../../runtime/checks.c";
import driver from "text:../../runtime/driver.c";
import page from "text:../../runtime/page.h";
import { download } from "./download";
import { Manner, MAX_MEGABYTES, serve } from "./protocol";

export interface Build {
  language: "c" | "cpp";
  source: string;
  manner: Manner;
}

export interface Built {
  bytes?: Uint8Array;
  messages: string;
}

export interface Lookup {
  bytes: Uint8Array;
  offsets: number[];
}

const words = (text: string): string[] => text.trim().split(/\s+/);

// As the command does, this lets pass what only newer compilers refuse.
const LANGUAGES = {
  c: {
    compiler: "clang", adapter: cAdapter,
    flags: words(`-std=gnu17 -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion
      -Wno-incompatible-pointer-types -Wno-return-mismatch`),
  },
  cpp: { compiler: "clang++", adapter: cppAdapter, flags: words("-std=gnu++20 -fno-exceptions -Wno-narrowing") },
} as const;

// The driver knows no AddressSanitizer for this target, but the compiler proper does.
const CHECKS = words(`-O0 -gline-tables-only -Xclang -fsanitize=address -Xclang -fsanitize-address-use-after-scope
  -Xclang -fsanitize-address-use-after-return=never -mllvm -asan-mapping-offset=0
  -mllvm -asan-instrument-dynamic-allocas=0 -mllvm -asan-guard-against-version-mismatch=0
  -mllvm -asan-instrumentation-with-call-threshold=0
  -Xclang -fsanitize=array-bounds,bool,integer-divide-by-zero,return,shift-exponent,signed-integer-overflow
  -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST -D_LIBCPP_ENABLE_EXPERIMENTAL
  -D_LIBCPP_ASSERTION_SEMANTIC=_LIBCPP_ASSERTION_SEMANTIC_ENFORCE`);

// The stack is as large as on Linux. checks.c keeps its map in the first eighth of memory.
const LINKING = ["-mexec-model=reactor", "-Wl,--allow-undefined,-z,stack-size=8388608"];
const PLAIN_LAYOUT = `-Wl,--stack-first,--max-memory=${MAX_MEGABYTES << 20}`;
const CHECKED_LAYOUT = `-Wl,--no-stack-first,--global-base=${32 << 20},--max-memory=${256 << 20}`;

class Tools {
  private support?: Clang.Tree;
  private printed = "";

  constructor(private readonly clang: typeof Clang) {}

  private async run(tool: keyof typeof Clang.commands, flags: string[], files: Clang.Tree): Promise<Clang.Tree> {
    const decoder = new TextDecoder();
    const print = (bytes: Uint8Array | null): void => void (this.printed += bytes ? decoder.decode(bytes, { stream: true }) : "");
    this.printed = "";
    return await this.clang.commands[tool](flags, files, { stdout: print, stderr: print, decodeASCII: false }) as Clang.Tree;
  }

  async build({ language, source, manner }: Build): Promise<Built> {
    this.support ??= await this.run("clang", words("-O2 -fno-builtin -fno-delete-null-pointer-checks -c driver.c checks.c"),
      { "driver.c": driver, "checks.c": checks, "page.h": page });
    const { compiler, adapter, flags } = LANGUAGES[language];
    const fresh = `-ftrivial-auto-var-init=${manner === Manner.WithChecks ? "pattern" : "zero"}`;
    const own = manner === Manner.AsSubmitted ? ["-O2", PLAIN_LAYOUT] : [...CHECKS, fresh, CHECKED_LAYOUT, "checks.o"];
    const files = { ...this.support, bits: { "stdc++.h": allHeaders }, [`solution.${language}`]: source, [`adapter.${language}`]: adapter };
    try {
      const made = await this.run(compiler, [...flags, ...own, ...LINKING,
        ...words(`-w -I. -ferror-limit=5 -include solution.${language} adapter.${language} driver.o -o program`)], files);
      return { bytes: made.program as Uint8Array, messages: "" };
    } catch (error) {
      if (error instanceof this.clang.Exit) return { messages: this.printed.replace(/^In file included from <built-in>.*\n/gm, "").replaceAll("./solution", "solution") };
      throw error;
    }
  }

  async findLine({ bytes, offsets }: Lookup): Promise<number> {
    const start = codeStart(bytes);
    await this.run("addr2line", ["-i", "-e", "program", ...offsets.map((offset) => `0x${(offset - start).toString(16)}`)], { program: bytes });
    return Number(/solution\.c(?:pp)?:([1-9]\d*)/.exec(this.printed)?.[1] ?? 0);
  }
}

/** A browser counts addresses from the start of the module, and DWARF from that of its code. */
function codeStart(bytes: Uint8Array): number {
  const CODE_SECTION = 10;
  for (let at = 8; ;) {
    const section = bytes[at];
    let size = 0;
    for (let shift = 0; shift === 0 || bytes[at] & 0x80; shift += 7) size |= (bytes[++at] & 0x7f) << shift;
    if (section === CODE_SECTION) return at + 1;
    at += 1 + size;
  }
}

let tools: Tools | undefined;

serve(async (request: Build | Lookup) => {
  tools ??= new Tools(await import(`${await download("clang")}bundle.js`));
  return "source" in request ? tools.build(request) : tools.findLine(request);
});

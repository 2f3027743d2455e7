// C and C++. Here pointers and `long` have 32 bits and the library is libc++, unlike on the
// contest's judge. Each difference is made up for, or else ends the check without a verdict.

import type { Build, Built, Lookup } from "../runners/compiler";
import type { ProgramOrder } from "../runners/program";
import { Lack, Manner, type Outcome, Verdict } from "../runners/protocol";
import { say } from "../words/say";
import { type LackSigns, Remote, type Runner, throwIfLacking, type Watcher } from "./workers";

const COMMENT_OR_LITERAL = /(\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+')/;

const REWRITES: [RegExp, string][] = [
  [/(?<!\blong\s+(?:int\s+|unsigned\s+)?)\blong\b(?!\s+(?:int\s+|unsigned\s+)?(?:long|double)\b)/g, "long long"],
  [/\b((?:0[xXbB][\da-fA-F]+|(?<!\.)\d+)[uU]?)[lL]([uU]?)\b/g, "$1LL$2"],
  [/\b(U?)LONG_(MAX|MIN)\b/g, "$1LLONG_$2"],
  [/\b(__builtin_(?:popcount|clz|ctz|ffs)|ato|strtou?|stou?)l\b/g, "$1ll"],
  [/\blabs\b/g, "llabs"],
  [/(?<!\w\s*)^main\s*\(/gm, "int main("],
];

/** Code whose meaning depends on the width of a pointer. */
const WIDTHS = [
  /\*\s*\*[^;]*\b(?:malloc|calloc|realloc)\s*\([^;]*\bsizeof\s*\(\s*int\s*\)/,
  /\(\s*size_t\s*\)\s*\w+\s*<<|\bsize_t\s*\(\s*1\s*\)\s*<</,
];

/** Compile errors that another library or target may not have. */
const LACKS: LackSigns = [
  [/cannot use '(?:try|throw)' with exceptions disabled/, "try, throw"],
  [/'((?:bits|ext|sys|tr1)\/.+|(?:malloc|memory|\w+intrin|signal|setjmp|omp)\.h)' file not found/, "<$1>"],
  [/(?:identifier|member named|template named|call to) '(_[_A-Z]\w+)'/, "$1"],
  [/(?:reference to|redefinition of) '(\w+)'[^]*\n\/usr\//, "$1"],
  [/no (?:member|template|type) named '(\w+)' in namespace 'std/, "std::$1"],
  [/#\s*error "?(.*(?:WASI|wasm|thread).*)/i, "$1"],
];

function adapted(source: string): string {
  // Here most headers bring in std::visit, which many solutions have as a name of their own.
  const rules: typeof REWRITES = /<variant>|<bits\//.test(source) ? REWRITES : [...REWRITES, [/\bvisit\b/g, "visit_"]];
  return source.split(COMMENT_OR_LITERAL).map((part, index) => {
    if (index % 2) return part.replace(/(%[-\d]*)l([dux])/g, "$1ll$2");
    const doubt = WIDTHS.map((pattern) => pattern.exec(part)?.[0]).find(Boolean);
    if (doubt) throw new Lack(`${say("64-bit pointers")} (${doubt.replace(/\s+/g, " ")})`);
    return rules.reduce((code, [pattern, rewrite]) => code.replace(pattern, rewrite), part);
  }).join("");
}

function compileError(messages: string): Outcome {
  throwIfLacking(LACKS, messages);
  return { verdict: Verdict.CE, messages, line: Number(/solution\.c(?:pp)?:(\d+)/.exec(messages)?.[1] ?? 0) };
}

/** It outlives a check, as it is large. */
let compiler: Remote | undefined;

function askCompiler<Reply>(request: Build | Lookup, watcher: Watcher): Promise<Reply> {
  if (!compiler || compiler.isEnded) compiler = Remote.of("compiler");
  return compiler.ask(request, watcher);
}

export async function nativeRunner(language: Build["language"], original: string, watcher: Watcher): Promise<Runner> {
  const source = adapted(original);
  const builds = new Map<Manner, Built>();
  let program: Remote | undefined;
  let overflow: Outcome | undefined;
  return {
    manners: 1 << Manner.AsSubmitted | 1 << Manner.WithChecks | 1 << Manner.WithZeroedMemory,
    async run(order): Promise<Outcome> {
      // The judge asks again without checks, and the optimiser may then drop a huge local array.
      if (overflow && order.manner === Manner.AsSubmitted) return overflow;
      if (!builds.has(order.manner)) {
        watcher.preparing();
        builds.set(order.manner, await askCompiler({ language, source, manner: order.manner }, watcher));
      }
      const { bytes, messages } = builds.get(order.manner) as Built;
      if (!bytes) return compileError(messages);
      if (!program || program.isEnded) program = Remote.of("program");
      const outcome = await program.runCase({ ...order, bytes } as ProgramOrder, watcher);
      overflow = outcome.messages?.startsWith("stack-overflow") ? outcome : undefined;
      if (/bad_alloc/.test(outcome.messages ?? "")) outcome.verdict = Verdict.MLE;
      if (order.wantsLine && outcome.offsets?.length) outcome.line = await askCompiler({ bytes, offsets: outcome.offsets }, watcher);
      return outcome;
    },
    close: () => program?.end(),
  };
}

// What the page does for each programming language.

import { cpp } from "@codemirror/lang-cpp";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import type { Extension } from "@codemirror/state";
import { javascriptRunner } from "./javascript";
import { nativeRunner } from "./native";
import { pythonRunner } from "./python";
import type { Runner, Watcher } from "./workers";

export interface Support {
  /** Matches how the contest's template declares `solution`. */
  sign: RegExp;
  grammar(): Extension;
  runner?(source: string, watcher: Watcher): Promise<Runner>;
  runtime?: keyof typeof RUNTIMES;
}

/** By the names that the C has for them. */
export const SUPPORT = {
  python: { sign: /^def solution\s*\(.*:\s*(#.*)?$/m, grammar: python, runner: pythonRunner, runtime: "python" },
  javascript: { sign: /\bfunction solution\s*\(|\b(const|let|var) solution\s*=/, grammar: javascript, runner: javascriptRunner },
  java: { sign: /\bsolution\s*\(\s*int\s*\[\]\s*\[\]/, grammar: java },
  cpp: { sign: /\bsolution\s*\([^)]*(vector|vvi)\b/, grammar: cpp, runner: (...given) => nativeRunner("cpp", ...given), runtime: "clang" },
  c: { sign: /\bsolution\s*\(\s*int\s*\*\s*\*/, grammar: cpp, runner: (...given) => nativeRunner("c", ...given), runtime: "clang" },
  other: { sign: /\b(fun|func) solution\s*\(|\bsolution\s*\(\s*int\s*\[,\]|^def solution\s*\([^:]*$/m, grammar: () => [] },
} satisfies Record<string, Support>;

export type LanguageName = keyof typeof SUPPORT;

export function recognise(source: string): LanguageName | undefined {
  return (Object.keys(SUPPORT) as LanguageName[]).find((name) => SUPPORT[name].sign.test(source));
}

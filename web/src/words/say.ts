// Each sentence is written in English where it is used, in the page or in the C, and that English
// is the key to its Korean. In the page's sentences and in all Korean, {0} stands for a value.

import { keep, recall } from "../storage";
import hints from "./hints.ko.json";
import input from "./input.ko.json";
import page from "./page.ko.json";

const ownSentences: Record<string, string> = page;
const formats = Object.entries({ ...input, ...hints }).map(([format, korean]) => {
  const escaped = format.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const source = escaped.replaceAll("%s", "(.*?)").replace(/%(?:z|ll)?[du]/g, "(-?\\d+)");
  return { pattern: new RegExp(`^${source}$`, "s"), korean };
});

let isKorean = (recall("tongue") ?? navigator.language).startsWith("ko");

function withValues(sentence: string, values: (string | number)[]): string {
  return sentence.replace(/\{(\d)\}/g, (whole, index) => values[index]?.toLocaleString("en") ?? whole);
}

export function say(sentence: string, ...values: (string | number)[]): string {
  return withValues(isKorean ? ownSentences[sentence] ?? sentence : sentence, values);
}

function inKorean(text: string): string | undefined {
  for (const { index } of text.matchAll(/(?<=\.) |; name /g)) {
    const head = oneInKorean(text.slice(0, index));
    const rest = head && inKorean(text.slice(index).trimStart());
    if (rest) return `${head} ${rest}`;
  }
  return oneInKorean(text);
}

function oneInKorean(text: string): string | undefined {
  for (const { pattern, korean } of formats) {
    const values = pattern.exec(text)?.slice(1);
    // A value never holds the end of a sentence and the start of another.
    if (values && !values.some((value) => /\d[.,] [A-Za-z]/.test(value))) return withValues(korean, values.map((value) => oneInKorean(value) ?? value));
  }
}

/** For what the C has printed: one or more sentences, whose values are found by their formats. */
export function translate(text: string): string {
  return isKorean ? inKorean(text) ?? text : text;
}

/** The same, as a sentence that stands alone. */
export function sentence(text: string): string {
  return translate(text).replace(/^[a-z](?![a-z]*_)/, (first) => first.toUpperCase()).replace(/(?<![.])$/, ".");
}

const listeners: (() => void)[] = [];

/** Calls `show` now, and whenever the page's language changes. */
export function inEachTongue(show: () => void): void {
  listeners.push(show);
  show();
}

export function switchTongue(): void {
  isKorean = !isKorean;
  keep("tongue", isKorean ? "ko" : "en");
  listeners.forEach((show) => show());
}

/** Keeps the words of index.html in the page's language. */
export function translateDocument(): void {
  const texts = document.querySelectorAll("[data-say]");
  const labels = [...document.querySelectorAll("[aria-label]")].map((element) => element.getAttributeNode("aria-label") as Attr);
  const english = [...texts, ...labels].map((node) => ({ node, text: (node.textContent ?? "").replace(/\s+/g, " ").trim() }));
  inEachTongue(() => {
    document.documentElement.lang = isKorean ? "ko" : "en";
    for (const { node, text } of english) node.textContent = say(text);
  });
}

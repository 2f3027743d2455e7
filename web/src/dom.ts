// Making and finding elements. Strings only ever become text nodes, so no text can become markup.

import { say } from "./words/say";

export type Content = Node | string | false | null | undefined;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function fill<T extends Element>(parent: T, ...children: Content[]): T {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, className: string, ...children: Content[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), className && { className }), ...children);
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return Object.assign(make("button", className, label), { type: "button", onclick });
}

function announce(text: string): void {
  fill(byId("toast"), make("span", "", text));
}

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    announce(say("Copied."));
  } catch {
    // Only a page from HTTPS or from this machine may write to the clipboard.
    prompt(say("Copy this:"), text);
  }
}

export function save(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function onDroppedFile(target: HTMLElement, take: (file: File) => void): void {
  target.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    take(file);
  }, { capture: true });
}

/** Windows writes UTF-16 from PowerShell, and CP949 from older Korean programs. */
export function decode(bytes: Uint8Array): string {
  const wide = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[bytes[0] << 8 | bytes[1]];
  try {
    return new TextDecoder(wide, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("euc-kr").decode(bytes);
  }
}

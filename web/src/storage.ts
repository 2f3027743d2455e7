// What is kept across a reload. A browser may refuse, and the page then works without it.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`jogak.${key}`);
  } catch {
    return null;
  }
}

export function keep(key: string, value: string): boolean {
  try {
    localStorage.setItem(`jogak.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

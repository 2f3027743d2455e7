// A case in an address. People store these, so docs/web.md defines the format and it never changes.

import type { Grid, Pair } from "../jogak";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const GRID = String.raw`\.([1-9]\d*)x([1-9]\d*)\.([\w-]+)`;

function encodeGrid(grid: Grid): string {
  const digits = grid.flat().join("").replace(/.{1,6}/g, (bits) => DIGITS[parseInt(bits.padEnd(6, "0"), 2)]);
  return `${grid.length}x${grid[0].length}.${digits}`;
}

function decodeGrid(rows: number, columns: number, digits: string): Grid | undefined {
  if (digits.length !== Math.ceil(rows * columns / 6)) return undefined;
  const bit = (index: number): number => DIGITS.indexOf(digits[Math.floor(index / 6)]) >> 5 - index % 6 & 1;
  return Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => bit(row * columns + column)));
}

export function encodeLink(grids: Pair<Grid>): string {
  return ["v1", ...grids.map(encodeGrid)].join(".");
}

export function decodeLink(text: string): Pair<Grid> | undefined {
  const parts = new RegExp(`^v1${GRID}${GRID}$`).exec(text);
  if (!parts) return undefined;
  const [board, table] = [1, 4].map((at) => decodeGrid(Number(parts[at]), Number(parts[at + 1]), parts[at + 2]));
  return board && table && [board, table];
}

// Small still pictures: a shape, or a case.

import { make } from "./dom";
import type { Case, Cell, Grid } from "./jogak";
import { say } from "./words/say";

function svg(tag: string, attributes: Record<string, string | number>): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** The box around some cells, and the cells as they lie in it. */
export function boxed(cells: Cell[]): { corner: Cell; size: Cell; inside: Cell[] } {
  const bound = (pick: typeof Math.min): Cell => cells.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
  const [[top, left], [bottom, right]] = [bound(Math.min), bound(Math.max)];
  return { corner: [top, left], size: [bottom - top + 1, right - left + 1], inside: cells.map(([row, column]) => [row - top, column - left]) };
}

function squares(cells: Cell[], className: string): Element {
  const d = cells.map(([row, column]) => `M${column}.05 ${row}.05h.9v.9h-.9z`).join("");
  return svg("path", { d, class: className });
}

function frame([rows, columns]: Cell, cellSize: number, label: string, ...paths: Element[]): Element {
  const picture = svg("svg", {
    viewBox: `0 0 ${columns} ${rows}`, width: columns * cellSize, role: "img", "aria-label": label,
  });
  picture.append(...paths);
  return picture;
}

export function shapeFigure(cells: Cell[]): Element {
  const { size, inside } = boxed(cells);
  return frame(size, Math.min(14, 56 / Math.max(...size)), JSON.stringify(inside), squares(inside, "piece"));
}

function gridFigure(grid: Grid, value: number, caption: string): Element {
  const all = grid.flatMap((cells, row) => cells.map((_, column): Cell => [row, column]));
  const marked = all.filter(([row, column]) => grid[row][column] === value);
  const picture = frame([grid.length, grid.length], Math.max(5, Math.min(24, 120 / grid.length)), JSON.stringify(grid),
    squares(all, "ground"), squares(marked, value ? "piece" : "hole"));
  return make("figure", "", picture, make("figcaption", "", caption));
}

export function caseFigure(item: Case): HTMLElement {
  return make("div", "case-figure", gridFigure(item.game_board, 0, say("holes")), gridFigure(item.table, 1, say("pieces")));
}

// The two grids as arrays, for drawing on.

import type { Grid, Pair, Solved } from "../jogak";

/** A cell of the board that is no hole, and a cell of the table that is no piece. */
const GROUND: Pair<number> = [1, 0];

function groundGrid(side: number, rows: number, columns: number): Grid {
  return Array.from({ length: rows }, () => new Array<number>(columns).fill(GROUND[side]));
}

export function gridsOf({ sizes, regions }: Solved): Pair<Grid> | undefined {
  return regions?.map((list, side) => {
    const grid = groundGrid(side, ...sizes[side]);
    for (const [row, column] of list.flatMap((region) => region.cells)) grid[row][column] = 1 - GROUND[side];
    return grid;
  }) as Pair<Grid> | undefined;
}

export function resized(grids: Pair<Grid>, size: number): Pair<Grid> {
  return grids.map((grid, side) => groundGrid(side, size, size)
    .map((cells, row) => cells.map((ground, column) => grid[row]?.[column] ?? ground))) as Pair<Grid>;
}

export function asText([board, table]: Pair<Grid>): string {
  const lines = (grid: Grid): string => `[\n${grid.map((row) => `  [${row}]`).join(",\n")}]`;
  return `game_board = ${lines(board)}\ntable = ${lines(table)}\n`;
}

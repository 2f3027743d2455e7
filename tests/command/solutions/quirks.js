// Right, with nothing exported, a call at top level, and state that is never reset.
let total = 0;
globalThis.calls = (globalThis.calls ?? 0) + 1;

function flood(grid, value, row, column, cells) {
  if (grid[row]?.[column] !== value) return cells;
  grid[row][column] = 2;
  cells.push([row, column]);
  for (const [down, right] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
    flood(grid, value, row + down, column + right, cells);
  }
  return cells;
}

function key(cells) {
  const forms = [0, 1, 2, 3].map(() => {
    cells = cells.map(([row, column]) => [column, -row]);
    const places = cells.map(([row, column]) => 100 * row + column).sort((a, b) => a - b);
    return places.map((place) => place - places[0]).join();
  });
  return forms.sort()[0];
}

const solution = (game_board, table) => {
  const waiting = new Map();
  [game_board, table].forEach((grid, value) => grid.forEach((line, row) => line.forEach((cell, column) => {
    if (cell !== value) return;
    const cells = flood(grid, value, row, column, []);
    const shape = key(cells);
    const count = waiting.get(shape) ?? 0;
    if (value === 1 && count > 0) total += cells.length;
    waiting.set(shape, count + 1 - 2 * value);
  })));
  console.log("debug", 99);
  return table instanceof Array ? total * globalThis.calls : -1;
};

console.log(solution([[0, 0, 0], [1, 1, 0], [1, 1, 1]], [[1, 1, 1], [1, 0, 0], [0, 0, 0]]));

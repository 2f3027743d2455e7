function solution(gameBoard, table) {
  return table.length + structuredClone(gameBoard)[0][0] + table[0][0];
}

module.exports = solution;

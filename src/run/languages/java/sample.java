class Solution {
    public int solution(int[][] gameBoard, int[][] table) {
        return table.length + gameBoard[0][0] + table[0][0];
    }
}

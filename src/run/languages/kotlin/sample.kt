class Solution {
    fun solution(
        gameBoard: Array<IntArray>,
        table: Array<IntArray>
    ): Int = table.size + gameBoard.first().first() + table[0][0]
}

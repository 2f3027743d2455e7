// Right, with a package, a main, and a total that is never reset.
package level3

var total = 0

class Solution {
    private fun flood(grid: Array<IntArray>, value: Int, row: Int, column: Int): List<Pair<Int, Int>> {
        if (row !in grid.indices || column !in grid.indices || grid[row][column] != value) return emptyList()
        grid[row][column] = 2
        val steps = listOf(0 to 1, 1 to 0, 0 to -1, -1 to 0)
        return steps.flatMap { (down, right) -> flood(grid, value, row + down, column + right) } + (row to column)
    }

    private fun shapes(grid: Array<IntArray>, value: Int): List<List<Int>> =
        (0 until grid.size * grid.size).map { flood(grid, value, it / grid.size, it % grid.size) }
            .filter { it.isNotEmpty() }
            .map { region ->
                generateSequence(region) { cells -> cells.map { (row, column) -> column to -row } }.take(4)
                    .map { cells -> cells.map { (row, column) -> 100 * row + column }.sorted() }
                    .map { places -> places.map { it - places[0] } }
                    .sortedBy { it.toString() }.first()
            }

    fun solution(game_board: Array<IntArray>, table: Array<IntArray>): Int {
        val holes = shapes(game_board, 0).toMutableList()
        shapes(table, 1).forEach { if (holes.remove(it)) total += it.size }
        println("debug $total")
        return total
    }
}

fun main() = println(99)

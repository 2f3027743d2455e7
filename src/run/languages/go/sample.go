package main

func solution(gameBoard [][]int, table [][]int) int {
	return len(table) + gameBoard[0][0] + table[0][0]
}

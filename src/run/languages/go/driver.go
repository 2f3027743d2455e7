// Runs a Go solution on one case. runner.c describes what is sent and replied.
// It shares the solution's package, so it has only names that no solution would have.
package main

import (
	jogakBufio "bufio"
	jogakOS "os"
	jogakRuntime "runtime"
	jogakDebug "runtime/debug"
	jogakStrconv "strconv"
)

// SIGQUIT shows the stack of the thread that gets it, which is the first.
func init() {
	jogakRuntime.LockOSThread()
	jogakDebug.SetMaxStack(32 << 20)
}

func jogakReadGrid(requests *jogakBufio.Scanner, size int) [][]int {
	grid := make([][]int, size)
	for row := range grid {
		requests.Scan()
		grid[row] = make([]int, size)
		for column := range grid[row] {
			grid[row][column] = int(requests.Bytes()[2*column] - '0')
		}
	}
	return grid
}

func main() {
	requests := jogakBufio.NewScanner(jogakOS.NewFile(3, "requests"))
	replies := jogakOS.NewFile(4, "replies")
	replies.WriteString("loaded\n")
	requests.Scan()
	size, _ := jogakStrconv.Atoi(requests.Text())
	value := solution(jogakReadGrid(requests, size), jogakReadGrid(requests, size))
	replies.WriteString("value " + jogakStrconv.FormatInt(int64(value), 10) + "\n")
	requests.Scan()
}

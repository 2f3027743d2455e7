package level3.puzzle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Right, with a package, a main, a Korean name, a second class and a static that is never reset. */
public class 퍼즐_조각_채우기 {
    private static int total;

    public static void main(String[] arguments) {
        System.out.println(new 퍼즐_조각_채우기().solution(new int[][] {{0}}, new int[][] {{1}}));
    }

    public int solution(int[][] gameBoard, int[][] table) {
        Map<Long, Integer> waiting = new HashMap<>();
        for (Region hole : Region.allIn(gameBoard, 0)) {
            waiting.merge(hole.key(), 1, Integer::sum);
        }
        for (Region piece : Region.allIn(table, 1)) {
            if (waiting.merge(piece.key(), -1, Integer::sum) >= 0) {
                total += Long.bitCount(piece.key());
            }
        }
        System.out.println("debug " + waiting.size());
        return total;
    }
}

class Region {
    private final List<int[]> cells = new ArrayList<>();

    static List<Region> allIn(int[][] grid, int value) {
        List<Region> found = new ArrayList<>();
        for (int i = 0; i < grid.length * grid.length; i++) {
            if (grid[i / grid.length][i % grid.length] == value) {
                found.add(new Region().flood(grid, value, i / grid.length, i % grid.length));
            }
        }
        return found;
    }

    Region flood(int[][] grid, int value, int r, int c) {
        if (r < 0 || c < 0 || r >= grid.length || c >= grid.length || grid[r][c] != value) {
            return this;
        }
        grid[r][c] = 2;
        cells.add(new int[] {r, c});
        flood(grid, value, r + 1, c).flood(grid, value, r - 1, c);
        return flood(grid, value, r, c + 1).flood(grid, value, r, c - 1);
    }

    long key() {
        long least = Long.MAX_VALUE;
        for (int turn = 0; turn < 4; turn++) {
            cells.replaceAll(cell -> new int[] {cell[1], -cell[0]});
            int top = Integer.MAX_VALUE;
            int left = Integer.MAX_VALUE;
            for (int[] cell : cells) {
                top = Math.min(top, cell[0]);
                left = Math.min(left, cell[1]);
            }
            long bits = 0;
            for (int[] cell : cells) {
                bits |= 1L << (8 * (cell[0] - top) + cell[1] - left);
            }
            least = Math.min(least, bits);
        }
        return least;
    }
}

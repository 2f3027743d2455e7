// Right, with a namespace, a Main, a closed console, and a static that is never reset.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Level3
{
    public class Solution
    {
        static int total;

        static void Flood(int[,] grid, int value, int row, int column, List<(int, int)> cells)
        {
            int size = grid.GetLength(0);
            if (row < 0 || column < 0 || row >= size || column >= size || grid[row, column] != value)
                return;
            grid[row, column] = 2;
            cells.Add((row, column));
            foreach (int step in new[] { -1, 1 })
            {
                Flood(grid, value, row + step, column, cells);
                Flood(grid, value, row, column + step, cells);
            }
        }

        static string Key(List<(int, int)> cells)
        {
            var forms = new List<string>();
            for (int turn = 0; turn < 4; turn++)
            {
                cells = cells.Select(cell => (cell.Item2, -cell.Item1)).ToList();
                var places = cells.Select(cell => 100 * cell.Item1 + cell.Item2).OrderBy(place => place).ToList();
                forms.Add(string.Join(",", places.Select(place => place - places[0])));
            }
            return forms.OrderBy(form => form, StringComparer.Ordinal).First();
        }

        public int solution(int[,] game_board, int[,] table)
        {
            var holes = new List<string>();
            int size = table.GetLength(0);
            for (int i = 0; i < 2 * size * size; i++)
            {
                int value = i / size / size;
                var cells = new List<(int, int)>();
                Flood(value == 0 ? game_board : table, value, i / size % size, i % size, cells);
                if (cells.Count > 0 && value == 0)
                    holes.Add(Key(cells));
                else if (cells.Count > 0 && holes.Remove(Key(cells)))
                    total += cells.Count;
            }
            Console.WriteLine("debug");
            Console.Out.Close();
            return total;
        }

        static void Main() => Console.WriteLine(99);
    }
}

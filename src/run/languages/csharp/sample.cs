using System.Linq;

public class Solution
{
    public int solution(int[,] gameBoard, int[,] table)
    {
        return table.GetLength(0) + gameBoard.Cast<int>().First() + table[0, 0];
    }
}

// Right, with its own main, globals that are never reset, and one named like std::visit.
#include <stdio.h>
#include <vector>
using namespace std;

bool visit[2][50][50];
vector<vector<int>> waiting;
int total;

void flood(vector<vector<int>> &grid, int value, int r, int c, vector<pair<int, int>> &cells)
{
    int size = (int)grid.size();
    if (r < 0 || c < 0 || r >= size || c >= size || grid[r][c] != value || visit[value][r][c])
        return;
    visit[value][r][c] = true;
    cells.emplace_back(r, c);
    for (int step : {-1, 1}) {
        flood(grid, value, r + step, c, cells);
        flood(grid, value, r, c + step, cells);
    }
}

vector<int> key(vector<pair<int, int>> cells)
{
    vector<int> least;
    for (int turn = 0; turn < 4; turn++) {
        pair<int, int> first = {99, 99};
        for (auto &cell : cells) {
            cell = {cell.second, -cell.first};
            first = min(first, cell);
        }
        vector<int> rows(6);
        for (auto &cell : cells)
            rows[cell.first - first.first] |= 1 << (cell.second - first.second + 6);
        least = max(least, rows);
    }
    return least;
}

void take(const vector<int> &shape, int cells)
{
    for (auto &hole : waiting) {
        if (hole == shape) {
            hole.clear();
            total += cells;
            return;
        }
    }
}

int solution(vector<vector<int>> game_board, vector<vector<int>> table)
{
    int size = (int)table.size();
    for (int i = 0; i < 2 * size * size; i++) {
        int value = i / size / size;
        vector<pair<int, int>> cells;
        flood(value ? table : game_board, value, i / size % size, i % size, cells);
        if (!cells.empty() && value == 0)
            waiting.push_back(key(cells));
        else if (!cells.empty())
            take(key(cells), (int)cells.size());
    }
    printf("debug %d\n", 99);
    return total;
}

int main()
{
    printf("%d\n", solution({{0}}, {{1}}));
}

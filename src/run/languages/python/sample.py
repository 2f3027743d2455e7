from typing import List


def solution(game_board: List[List[int]], table: List[List[int]]) -> int:
    return len(table) + game_board[0][0] + table[0][0]

"""Steer a robot through a maze with a string of moves: up, down, left and right."""

import gadesk

MAZE = ["S..#....", ".#.#.##.", ".#...#..", ".###.#.#", ".....#.G"]
MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
ROWS, COLUMNS = len(MAZE), len(MAZE[0])


def distance_left(moves):
    """How near the robot ever came to G. Walls make this a deceptive guide."""
    row, column, nearest = 0, 0, ROWS + COLUMNS
    for move in moves:
        to_row, to_column = row + MOVES[move][0], column + MOVES[move][1]
        if 0 <= to_row < ROWS and 0 <= to_column < COLUMNS and MAZE[to_row][to_column] != "#":
            row, column = to_row, to_column
        nearest = min(nearest, (ROWS - 1 - row) + (COLUMNS - 1 - column))
    return nearest


problem = gadesk.Problem(gadesk.Symbols("UDLR", 40), distance_left, minimise=True, target=0)
settings = {"population": 100, "generations": 200}

"""Tests a Go library that has no GTP: pytest examples/test_toy_board.py"""

import hoshi
from toy_board import IllegalMoveError, ToyBoard


class Adapter:
    def __init__(self, size: int) -> None:
        self.board = ToyBoard(size)

    def play(self, color: str, point: tuple[int, int] | None) -> bool:
        try:
            if point is None:
                self.board.skip_turn()
            else:
                self.board.place(1 if color == "black" else -1, point)
        except IllegalMoveError:
            return False
        return True

    def stone(self, row: int, column: int) -> str | None:
        return {1: "black", -1: "white"}.get(self.board.stones.get((row, column), 0))

    def undo(self) -> None:
        self.board.take_back()

    def score(self, komi: float) -> float:
        return self.board.area_lead() - komi


def test_the_rules() -> None:
    report = hoshi.conform(Adapter, rules="chinese", games=20, timeout=60)
    assert not report.faults, report

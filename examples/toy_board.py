"""A toy Go library: positional superko, no suicide, and area counting."""

Point = tuple[int, int]
Stones = dict[Point, int]  # 1 for Black and -1 for White.


class IllegalMoveError(Exception):
    pass


class ToyBoard:
    def __init__(self, size: int) -> None:
        self.size = size
        self.history: list[Stones] = [{}]

    @property
    def stones(self) -> Stones:
        return self.history[-1]

    def region(self, stones: Stones, start: Point) -> tuple[list[Point], set[int]]:
        """The connected points that hold the same, and what stands around them (0 for empty)."""
        points, around = [start], set()
        for y, x in points:
            for side in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
                if not (0 <= side[0] < self.size and 0 <= side[1] < self.size):
                    continue
                if stones.get(side) != stones.get(start):
                    around.add(stones.get(side, 0))
                elif side not in points:
                    points.append(side)
        return points, around

    def place(self, sign: int, point: Point) -> None:
        stones = {**self.stones, point: sign}
        y, x = point
        for side in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            if stones.get(side) == -sign:
                chain, around = self.region(stones, side)
                if 0 not in around:
                    stones = {p: stone for p, stone in stones.items() if p not in chain}
        if point in self.stones or 0 not in self.region(stones, point)[1] or stones in self.history:
            raise IllegalMoveError
        self.history.append(stones)

    def skip_turn(self) -> None:
        self.history.append(self.stones)

    def take_back(self) -> None:
        self.history.pop()

    def area_lead(self) -> int:
        points = [(y, x) for y in range(self.size) for x in range(self.size)]
        return sum(self.stones.get(p) or sum(self.region(self.stones, p)[1]) for p in points)

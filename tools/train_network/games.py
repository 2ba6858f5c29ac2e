"""Positions to learn from: hoshi plays the games, and a teacher labels some of their positions.

The network in training plays most moves, at a tenth of the teacher's cost, so the labels come from
many games and from the positions that its own mistakes lead to.
"""

from dataclasses import dataclass
from typing import NamedTuple

import hoshi
import numpy as np
from numpy.typing import NDArray

Size = tuple[int, int]  # Columns and rows.
Floats = NDArray[np.float32]

RULES = {
    "chinese": 0.3,
    "japanese": 0.35,
    "tromp-taylor": 0.25,
    "aga": 0.04,
    "new-zealand": 0.03,
    "dunhuang": 0.03,
}
# The shares of the batches of games. A large board gives many more labels a game.
USUAL_SIDES = {19: 0.33, 13: 0.06, 9: 0.2, 7: 0.09}
OTHER_SQUARES = 0.14  # The rest are rectangles.
GAMES_AT_ONCE = 6
HANDICAP_SHARE = 0.25
PLAYOUT_SHARE = 0.15
# The shares of the positions that are labelled: usually, once the board is settled, and where the
# player wants to pass.
LABELLED, LABELLED_WHEN_SETTLED, LABELLED_AT_PASS = 0.2, 0.04, 0.4
RANDOM_MOVE_SHARE = 0.01
EARLY_PASS_SHARE = 0.003
# These shares of the labelled positions, and of those where a player passes, are labelled once more
# as a bare board under other rules, which is how dead stones are judged.
BARE_SHARE, BARE_SHARE_AT_END = 0.05, 0.5


class Rows(NamedTuple):
    """Positions of one size with the teacher's answers, from the mover's side."""

    planes: NDArray[np.uint8]  # Packed, eight planes to a byte, as (N, rows, columns, 3).
    global_features: Floats
    policy: NDArray[np.float16]  # It is -1 for an illegal move.
    value: Floats
    lead: Floats
    ownership: NDArray[np.float16]


def evaluate(network: hoshi.Network, batch: hoshi.GameBatch) -> hoshi.Evaluation:
    return network.evaluate(batch, threads=1)


@dataclass
class Labeller:
    teacher: hoshi.Network
    player: hoshi.Network
    random: np.random.Generator

    def play_batch(self) -> tuple[Size, list[Rows]]:
        """Plays some games of a random size and rules to their ends, and returns their labels."""
        size = self._size()
        batch = self._new_games(size)
        is_playout = self.random.random() < PLAYOUT_SHARE
        return size, self._label_playouts(batch) if is_playout else self._play(batch, size)

    def _size(self) -> Size:
        draw = self.random.random()
        for side, share in USUAL_SIDES.items():
            if (draw := draw - share) < 0:
                return side, side
        columns, rows = (int(side) for side in self.random.integers(2, 26, 2))
        smaller = int(self.random.integers(1, rows + 1))
        return (columns, columns) if draw < OTHER_SQUARES else (columns, smaller)

    def _rules(self) -> str:
        return str(self.random.choice(list(RULES), p=list(RULES.values())))

    def _new_games(self, size: Size) -> hoshi.GameBatch:
        columns, rows = size
        rules = self._rules()

        def new_game() -> hoshi.GameBatch:
            has_handicap = min(size) >= 7 and self.random.random() < HANDICAP_SHARE
            stones = int(self.random.integers(2, min(*size, 19) // 2 + 1)) if has_handicap else 0
            is_fixed = columns == rows and columns % 2 == 1 and self.random.random() < 0.8
            return hoshi.GameBatch(
                size=f"{columns}x{rows}",
                rules=rules,
                handicap=stones,
                placement="japanese" if is_fixed else "free",
                seed=int(self.random.integers(2**63)),
            )

        return hoshi.GameBatch.concatenate(new_game() for _ in range(GAMES_AT_ONCE))

    def _play(self, batch: hoshi.GameBatch, size: Size) -> list[Rows]:
        points = size[0] * size[1]
        temperature = self.random.uniform(0.4, 1)
        found = []
        for _ in range(int(1.3 * points) + 20):
            answer = evaluate(self.player, batch)
            actions = self._sample(answer.policy, temperature)
            open_share = 1 - np.abs(answer.ownership).mean((1, 2), dtype=np.float64)
            share = open_share.clip(LABELLED_WHEN_SETTLED, LABELLED)
            share[actions == points] = LABELLED_AT_PASS
            # The teacher also chooses the move wherever it is asked.
            if (asked := self._chance(share, batch)).any():
                found.append(self._label(batch[asked]))
                actions[asked] = self._sample(found[-1].policy.clip(0), temperature)
            bare_share = np.where(actions == points, BARE_SHARE_AT_END, BARE_SHARE)
            if (bare := asked & self._chance(bare_share, batch)).any():
                found.append(self._label(self._without_history(batch[bare])))
            if (astray := self._chance(RANDOM_MOVE_SHARE, batch) & ~asked).any():
                actions[astray] = self._sample(batch[astray].legal_mask(), 1)
            actions[self._chance(EARLY_PASS_SHARE, batch)] = points
            batch = batch.play(actions)
            if len(batch := batch[~batch.is_over]) == 0:
                break
        return found

    def _label_playouts(self, batch: hoshi.GameBatch) -> list[Rows]:
        policy = str(self.random.choice(["uniform", "tactical"]))
        seed = int(self.random.integers(2**63))
        playouts = hoshi.rollout(batch, 1, policy=policy, seed=seed, moves=True, threads=1).moves
        assert playouts is not None
        found, lines = [], playouts[:, 0]
        while (playing := (lines >= 0).any(1)).any():
            batch, lines = batch[playing], lines[playing]
            is_last = (lines >= 0).sum(1) <= 2
            if (asked := is_last | self._chance(LABELLED / 4, batch)).any():
                found.append(self._label(batch[asked]))
            batch, lines = batch.play(lines[:, 0]), lines[:, 1:]
        return found

    def _without_history(self, batch: hoshi.GameBatch) -> hoshi.GameBatch:
        to_move = self.random.integers(2, size=len(batch))
        return hoshi.GameBatch.from_boards(batch.boards(), to_move, rules=self._rules())

    def _label(self, batch: hoshi.GameBatch) -> Rows:
        batch = self._with_close_komi(batch)
        planes, global_features = batch.planes("katago"), batch.global_features()
        answer = self.teacher.run(planes, global_features, threads=1)
        legal = batch.legal_mask()
        logits = np.where(legal, answer.logits, -np.inf)
        weights = np.exp(logits - logits.max(1, keepdims=True))
        return Rows(
            np.packbits(planes.transpose(0, 2, 3, 1), axis=3),
            global_features,
            np.where(legal, weights / weights.sum(1, keepdims=True), -1).astype(np.float16),
            answer.value,
            answer.score,
            answer.ownership.astype(np.float16),
        )

    def _with_close_komi(self, batch: hoshi.GameBatch) -> hoshi.GameBatch:
        """A teacher is at its best in a close game, and the value must see both sides of even."""
        answer = evaluate(self.player, batch)
        points = answer.ownership[0].size
        spread = points**0.5 * np.where(self._chance(0.2, batch), 1, 0.2)
        limit = max(points / 4, min(points, 30))
        komi = (batch.komi + answer.score).clip(-limit, limit) + self.random.normal(0, spread)
        return batch.with_komi(np.round(2 * komi) / 2)

    def _chance(
        self, share: float | NDArray[np.float64], batch: hoshi.GameBatch
    ) -> NDArray[np.bool_]:
        return self.random.random(len(batch)) < share

    def _sample(self, weights: NDArray[np.generic], temperature: float) -> NDArray[np.intp]:
        tempered = weights.astype(np.float64) ** (1 / temperature)
        actions: NDArray[np.intp] = (tempered / self.random.exponential(size=weights.shape)).argmax(
            1
        )
        return actions

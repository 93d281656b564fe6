"""What each round of training labels and learns.

The first rounds have exact labels, which are cheap only near the end of a game. The next ones work
back from there by short searches. The rest learn from whole games, whose ends the solver settles.
"""

from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Labels:
    """The options of one run of pegbox-label. With no visits the labels are exact."""

    games: int
    start: tuple[int, int]
    solved_from: tuple[int, int] = (255, 255)
    lines: int = 0
    depth: int = 0
    visits: int = 0
    turns: int = 255
    td_lambda: float = 0
    winner_from: int = 0


@dataclass(frozen=True)
class Round:
    labels: list[Labels]
    steps: int
    # The share of the full learning rates, at the first step and at the last.
    pace: tuple[float, float] = (1, 1)
    # Labels from a search grow stale as the network improves, so only this many rounds' are used.
    window: int = 4


@dataclass(frozen=True)
class Schedule:
    rules: str
    layers: int
    rounds: list[Round]


def classic_middle_game(most_links: int, pace: tuple[float, float]) -> Round:
    exact = Labels(4500, (17, 23), lines=3, depth=5)
    searched = Labels(12000, (21, most_links), (0, 0), visits=56, turns=4)
    return Round([exact, searched], 4800, pace)


def alternating_middle_game(most_links: int, pace: tuple[float, float]) -> Round:
    exact = Labels(500, (20, 24), lines=4, depth=10)
    searched = Labels(5000, (22, most_links), (0, 0), visits=32, turns=4)
    return Round([exact, searched], 1400, pace)


def whole_games(count: int, games: Labels, middle_games: Labels, steps: int) -> list[Round]:
    """The first of these rounds rely most on the games' results, and forget soonest."""
    paces = np.interp(range(count + 1), [0, count / 2, count], [0.45, 0.3, 0.01])
    return [
        Round(
            [replace(games, td_lambda=max(0.85, 1 - n / 50)), middle_games],
            min(steps, 300 + 100 * n),
            (paces[n], paces[n + 1]),
            window=1 + n // 2,
        )
        for n in range(count)
    ]


SCHEDULES = {
    "classic": Schedule(
        "classic",
        layers=6,
        rounds=[
            Round([Labels(15000, (8, 20), lines=2, depth=5)], 1200),
            Round(
                [
                    Labels(15000, (14, 22), lines=3, depth=6),
                    Labels(12000, (18, 24), lines=3, depth=4),
                ],
                8000,
            ),
            classic_middle_game(26, (1, 0.9)),
            classic_middle_game(29, (0.9, 0.8)),
            classic_middle_game(32, (0.8, 0.7)),
            classic_middle_game(35, (0.7, 0.6)),
            classic_middle_game(38, (0.6, 0.45)),
            classic_middle_game(42, (0.45, 0.3)),
            classic_middle_game(48, (0.3, 0.15)),
            classic_middle_game(56, (0.15, 0.02)),
            *whole_games(
                36,
                Labels(450, (28, 500), (19, 23), 1, 4, visits=128, winner_from=26),
                Labels(6000, (25, 40), (0, 0), visits=80, turns=4, td_lambda=0.5),
                steps=1400,
            ),
        ],
    ),
    "alternating": Schedule(
        "alternating",
        layers=4,
        rounds=[
            Round([Labels(4000, (14, 23), lines=3, depth=14)], 1500),
            alternating_middle_game(30, (1, 0.8)),
            alternating_middle_game(38, (0.8, 0.6)),
            alternating_middle_game(48, (0.6, 0.3)),
            alternating_middle_game(60, (0.3, 0.02)),
            *whole_games(
                8,
                Labels(400, (28, 500), (18, 22), 1, 4, visits=48),
                Labels(1500, (24, 40), (0, 0), visits=32, turns=4, td_lambda=0.5),
                steps=600,
            ),
        ],
    ),
    # The network that the tests use. It takes some seconds.
    "tiny": Schedule(
        "classic",
        layers=1,
        rounds=[
            Round([Labels(1500, (6, 14), lines=2, depth=6)], 300),
            Round([Labels(300, (14, 20), (12, 14), visits=16, td_lambda=0.9)], 300, (1, 0.1)),
        ],
    ),
}

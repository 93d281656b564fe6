"""What each round of training labels and learns.

The first rounds have exact labels, which are cheap only near the end of a game. Each later round
also labels earlier positions than the last, by searching with the network that the last one left.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Labels:
    """The options of one run of pegbox-label. With no visits the labels are exact."""

    games: int
    links: tuple[int, int]
    depth: int
    lines: int = 0
    visits: int = 0


@dataclass(frozen=True)
class Round:
    labels: list[Labels]
    steps: int
    # The share of the full learning rates, at the first step and at the last.
    pace: tuple[float, float] = (1, 1)


@dataclass(frozen=True)
class Schedule:
    rules: str
    layers: int
    rounds: list[Round]


def classic_round(most_links: int, pace: tuple[float, float]) -> Round:
    exact = Labels(4500, (17, 23), depth=5, lines=3)
    searched = Labels(12000, (21, most_links), depth=4, visits=56)
    openings = Labels(150, (most_links, 180), depth=2, visits=32)
    return Round([exact, searched, openings], 4800, pace)


def alternating_round(most_links: int, pace: tuple[float, float]) -> Round:
    exact = Labels(500, (20, 24), depth=10, lines=4)
    searched = Labels(5000, (22, most_links), depth=4, visits=32)
    openings = Labels(100, (most_links, 200), depth=2, visits=16)
    return Round([exact, searched, openings], 1400, pace)


SCHEDULES = {
    "classic": Schedule(
        "classic",
        layers=6,
        rounds=[
            Round([Labels(15000, (8, 20), depth=5, lines=2)], 1200),
            Round(
                [
                    Labels(15000, (14, 22), depth=6, lines=3),
                    Labels(12000, (18, 24), depth=4, lines=3),
                ],
                8000,
            ),
            classic_round(26, (1, 0.9)),
            classic_round(29, (0.9, 0.8)),
            classic_round(32, (0.8, 0.7)),
            classic_round(35, (0.7, 0.6)),
            classic_round(38, (0.6, 0.45)),
            classic_round(42, (0.45, 0.3)),
            classic_round(48, (0.3, 0.15)),
            classic_round(56, (0.15, 0.02)),
        ],
    ),
    "alternating": Schedule(
        "alternating",
        layers=4,
        rounds=[
            Round([Labels(4000, (14, 23), depth=14, lines=3)], 1500),
            alternating_round(30, (1, 0.8)),
            alternating_round(38, (0.8, 0.6)),
            alternating_round(48, (0.6, 0.3)),
            alternating_round(60, (0.3, 0.02)),
        ],
    ),
    # The network that the tests use. It takes some seconds.
    "tiny": Schedule(
        "classic",
        layers=1,
        rounds=[
            Round([Labels(1500, (6, 14), depth=6, lines=2)], 300),
            Round([Labels(300, (14, 20), depth=2, visits=16)], 300, (1, 0.1)),
        ],
    ),
}

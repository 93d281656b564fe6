"""pegbox as a player for OpenSpiel, or any environment that has its action numbers.

Those are pegbox's own edge numbers: the horizontal edges in reading order, and then the vertical.
With a server from `./run serve`, this plays OpenSpiel's 3x3 game against random moves:

pip install open_spiel && python3 examples/python/openspiel_player.py [URL]
"""

import json
import random
import sys
import urllib.request
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class PegboxPlayer:
    rows: int
    columns: int
    url: str = "http://127.0.0.1:8080"
    skill: int = 100
    seconds: float = 1
    seed: int = field(default_factory=lambda: random.getrandbits(32))

    def choose(self, history: Sequence[int]) -> int:
        """The action to take, after all the actions of the game so far."""
        request = {
            "rows": self.rows,
            "columns": self.columns,
            "rules": "BOXES_RULES_CLASSIC",
            "moves": [{"index": int(action)} for action in history],
            "skill": self.skill,
            "timeLimit": f"{self.seconds:f}s",
            "seed": self.seed,
        }
        call = urllib.request.Request(
            f"{self.url.rstrip('/')}/pegbox.v1.SolverService/ChooseMove",
            json.dumps(request).encode(),
            {"Content-Type": "application/json"},
        )
        with urllib.request.urlopen(call, timeout=self.seconds + 10) as reply:
            return int(json.load(reply)["move"]["index"])


def main() -> None:
    import pyspiel

    player = PegboxPlayer(3, 3, sys.argv[1]) if len(sys.argv) > 1 else PegboxPlayer(3, 3)
    state = pyspiel.load_game("dots_and_boxes(num_rows=3,num_cols=3)").new_initial_state()
    while not state.is_terminal():
        if state.current_player() == 1:
            state.apply_action(player.choose(state.history()))
        else:
            state.apply_action(random.choice(state.legal_actions()))
    print(state)
    print("pegbox, the second player, gets", state.returns()[1])


if __name__ == "__main__":
    main()

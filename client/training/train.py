"""Trains one network from nothing. Run again with the same folder, it goes on where it stopped."""

import argparse
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch

from examples import Batch, Examples
from learner import Learner, loss_of
from quantise import file_contents
from schedule import SCHEDULES, Labels, Schedule

BATCH = 256
WARM_UP_STEPS = 100
# The share of a batch that has exact labels, once there are others. Each of the others, such as
# whole games, has an equal part of the rest.
EXACT_SHARE = 0.2
# How many examples show what a network's activations are like.
SAMPLE = 1024
BOOKS = Path(__file__).parents[2] / "server/games/boxes/table/books"


class Training:
    """A piece of work is done once its last file has its name, which it gets in one step."""

    def __init__(self, schedule: Schedule, folder: Path, labeller: Path) -> None:
        self.schedule = schedule
        self.folder = folder
        self.labeller = labeller

    def weights(self, number: int) -> Path:
        return self.folder / f"round-{number}.weights"

    def stems(self, number: int) -> list[tuple[Path, Labels]]:
        every = self.schedule.rounds[number].labels
        return [(self.folder / f"round-{number}-{i}", labels) for i, labels in enumerate(every)]

    def label(self, number: int) -> None:
        """Uses the weights of two rounds before, so that it can run beside the last one's learning."""
        for index, (stem, labels) in enumerate(self.stems(number)):
            if stem.with_suffix(".positions").exists():
                continue
            partial = self.folder / "partial"
            command: list[object] = [self.labeller, "--rules", self.schedule.rules]
            command += ["--output", partial, "--seed", 100 * number + index]
            command += ["--books", *sorted(BOOKS.glob("*.table"))]
            command += ["--games", labels.games, "--start", *labels.start]
            command += ["--solved-from", *labels.solved_from]
            command += ["--lines", labels.lines, "--depth", labels.depth]
            if number > 0:
                command += ["--weights", self.weights(max(0, number - 2))]
                command += ["--visits", labels.visits, "--turns", labels.turns]
                command += ["--lambda", labels.td_lambda, "--winner-from", labels.winner_from]
            subprocess.run([str(word) for word in command], check=True)
            for ending in (".links", ".positions"):
                partial.with_suffix(ending).replace(stem.with_suffix(ending))

    def learn(self, number: int) -> str:
        """Returns a line about how it went."""
        torch.manual_seed(number)
        random = np.random.default_rng(number)
        learner = Learner(self.schedule.layers)
        if number > 0:
            learner.load(self.weights(number - 1).with_suffix(".state"))
        this = self.schedule.rounds[number]
        examples = Examples([stem for n in range(number + 1) for stem, _ in self.stems(n)])
        exact = np.flatnonzero(examples.positions["is_exact"])
        by_kind: dict[int, list[Path]] = {}
        for n in range(number + 1)[-this.window :]:
            for index, (stem, _) in enumerate(self.stems(n)):
                by_kind.setdefault(index, []).append(stem)
        searched = [np.setdiff1d(examples.of(stems), exact) for stems in by_kind.values()]
        kinds = [kind for kind in searched if len(kind)]
        newest = random.permutation(examples.of([stem for stem, _ in self.stems(number)]))

        def batch(size: int) -> Batch:
            chosen = [random.choice(k, round(size * (1 - EXACT_SHARE) / len(kinds))) for k in kinds]
            chosen.append(random.choice(exact, size - sum(map(len, chosen))))
            return examples.batch(np.concatenate(chosen))

        def loss_on_newest() -> float:
            parts = np.array_split(newest[: 16 * BATCH], 16)
            with torch.no_grad():
                return float(np.mean([loss_of(learner.average, examples.batch(p)) for p in parts]))

        unseen_loss = loss_on_newest()
        revived = learner.revive(batch(SAMPLE))
        for step, pace in enumerate(np.linspace(*this.pace, this.steps)):
            warmth = min(1, (step + 1) / WARM_UP_STEPS) if number == 0 else 1
            learner.step(batch(BATCH), float(pace) * warmth)

        learner.save(self.weights(number).with_suffix(".state"))
        partial = self.folder / "partial.weights"
        partial.write_bytes(file_contents(learner.average, batch(SAMPLE)))
        partial.replace(self.weights(number))
        return (
            f"{len(exact):,} exact and {sum(map(len, kinds)):,} searched positions; {revived} units revived;"
            f" loss on the newest {unseen_loss:.4f} before and {loss_on_newest():.4f} after"
        )

    def run(self) -> Path:
        """Returns the finished weights."""
        self.folder.mkdir(parents=True, exist_ok=True)
        count = len(self.schedule.rounds)
        for number in range(count):
            if self.weights(number).exists():
                continue
            started = time.monotonic()
            self.label(number)
            with ThreadPoolExecutor() as pool:
                if 0 < number < count - 1:
                    pool.submit(self.label, number + 1)  # The next round repeats it if it fails.
                report = self.learn(number)
            seconds = time.monotonic() - started
            print(
                f"{self.folder.name}, round {number + 1} of {count}: {report}; {seconds:.0f} s",
                flush=True,
            )
        return self.weights(count - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=SCHEDULES)
    parser.add_argument("--labeller", type=Path, required=True, help="the pegbox-label program")
    parser.add_argument("--folder", type=Path, required=True, help="for the work in progress")
    parser.add_argument("--output", type=Path, required=True, help="for the finished weights")
    options = parser.parse_args()
    torch.set_num_threads(1)  # The matrices are too small to share.
    torch.set_flush_denormal(True)
    try:
        finished = Training(SCHEDULES[options.network], options.folder, options.labeller).run()
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
    options.output.write_bytes(finished.read_bytes())


if __name__ == "__main__":
    main()

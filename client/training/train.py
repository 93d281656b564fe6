"""Trains one network from nothing. Run again with the same folder, it goes on where it stopped."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import torch

from examples import Examples
from learner import Learner
from schedule import SCHEDULES, Labels, Schedule

BATCH = 256
WARM_UP_STEPS = 100
# Labels from a search grow stale as the network improves. Exact ones never do.
ROUNDS_OF_SEARCHES = 4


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
        for index, (stem, labels) in enumerate(self.stems(number)):
            if stem.with_suffix(".positions").exists():
                continue
            partial = self.folder / "partial"
            command = [self.labeller, "--rules", self.schedule.rules, "--output", partial]
            command += ["--seed", str(100 * number + index), "--links", *map(str, labels.links)]
            command += [f"--games={labels.games}", f"--depth={labels.depth}"]
            command += [f"--lines={labels.lines}"]
            if number > 0:
                command += ["--weights", self.weights(number - 1), f"--visits={labels.visits}"]
            subprocess.run([str(word) for word in command], check=True)
            for ending in (".links", ".positions"):
                partial.with_suffix(ending).replace(stem.with_suffix(ending))

    def examples(self, number: int) -> Examples:
        return Examples(
            [
                stem
                for earlier in range(number + 1)
                for stem, labels in self.stems(earlier)
                if labels.visits == 0 or number - earlier < ROUNDS_OF_SEARCHES
            ]
        )

    def learn(self, number: int) -> str:
        """Returns a line about how it went."""
        torch.manual_seed(0)
        learner = Learner(self.schedule.layers)
        if number > 0:
            learner.load(self.weights(number - 1).with_suffix(".state"))
        examples = self.examples(number)
        # Each kind of label fills an equal part of a batch.
        is_exact = examples.positions["is_exact"]
        kinds = [np.flatnonzero(is_exact == kind) for kind in np.unique(is_exact)]
        random = np.random.default_rng(number)
        this = self.schedule.rounds[number]
        losses = []
        for step, pace in enumerate(np.linspace(*this.pace, this.steps)):
            chosen = np.concatenate([random.choice(kind, BATCH // len(kinds)) for kind in kinds])
            warmth = min(1, (step + 1) / WARM_UP_STEPS) if number == 0 else 1
            losses.append(learner.step(examples.batch(chosen), float(pace) * warmth))

        learner.save(self.weights(number).with_suffix(".state"))
        partial = self.folder / "partial.weights"
        partial.write_bytes(learner.average.file_contents())
        partial.replace(self.weights(number))
        return f"{len(is_exact):,} positions, loss {np.mean(losses[-200:]):.4f}"

    def run(self) -> Path:
        """Returns the finished weights."""
        self.folder.mkdir(parents=True, exist_ok=True)
        count = len(self.schedule.rounds)
        for number in range(count):
            if self.weights(number).exists():
                continue
            started = time.monotonic()
            self.label(number)
            labelled = time.monotonic()
            report = self.learn(number)
            times = (
                f"labels {labelled - started:.0f} s, learning {time.monotonic() - labelled:.0f} s"
            )
            print(
                f"{self.folder.name}, round {number + 1} of {count}: {report}; {times}", flush=True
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

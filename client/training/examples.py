"""Reads the labelled positions that pegbox-label writes, and joins them into batches."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

# The records of examples.cc.
POSITION = np.dtype(
    [
        ("chance", "<f4"),
        ("margin", "<f4"),
        ("features", "<u2", 7),
        ("links", "u1"),
        ("attached_links", "u1"),
        ("junctions", "u1"),
        ("open_boxes", "u1"),
        ("lead", "i1"),
        ("is_exact", "u1"),
    ]
)
LINK = np.dtype(
    [
        ("chance", "<f4"),
        ("margin", "<f4"),
        ("features", "<u2", 5),
        ("ends", "u1", 2),
        ("points", "<i4"),
    ]
)
NO_JUNCTION = 100

Indexes = NDArray[np.int64]


@dataclass
class Groups:
    """Lists of row numbers: the members of each group lie together, from its start."""

    members: Tensor
    starts: Tensor

    @staticmethod
    def of(groups: Indexes, members: Indexes, count: int) -> "Groups":
        """From pairs of a group and a member, in any order."""
        sizes = np.bincount(groups, minlength=count)
        assert count <= 1 << 16, "NumPy sorts 16-bit keys much faster, and a batch needs no more"
        order = np.argsort(groups.astype(np.uint16), kind="stable")
        return Groups(torch.from_numpy(members[order]), torch.from_numpy(sizes.cumsum() - sizes))


@dataclass
class Relation:
    """Which rows are summed into which, and the reverse, by which gradients flow back."""

    forward: Groups
    backward: Groups

    @staticmethod
    def of(sources: Indexes, targets: Indexes, source_count: int, target_count: int) -> "Relation":
        return Relation(
            Groups.of(targets, sources, target_count), Groups.of(sources, targets, source_count)
        )

    def reversed(self) -> "Relation":
        return Relation(self.backward, self.forward)


def column(records: NDArray[np.void], name: str) -> Tensor:
    return torch.from_numpy(records[name].astype(np.float32))


class Batch:
    """The graphs of several positions, side by side as one graph."""

    def __init__(self, positions: NDArray[np.void], links: NDArray[np.void]) -> None:
        self.positions = positions
        self.links = links
        numbers = np.arange(len(links))
        owners = np.repeat(np.arange(len(positions)), positions["links"])
        self.owners = torch.from_numpy(owners)
        self.links_to_positions = Relation.of(numbers, owners, len(links), len(positions))

        junctions = positions["junctions"].astype(np.int64)
        link, end = np.nonzero(links["ends"] != NO_JUNCTION)
        junction = links["ends"][link, end] + (junctions.cumsum() - junctions)[owners[link]]
        self.links_to_junctions = Relation.of(link, junction, len(links), int(junctions.sum()))


class Examples:
    """The contents of some pairs of files, each named without its ending."""

    def __init__(self, stems: list[Path]) -> None:
        files = [np.fromfile(f"{stem}.positions", POSITION) for stem in stems]
        self.positions = np.concatenate(files)
        ends = np.cumsum([len(file) for file in files])
        self.by_stem = dict(zip(stems, np.split(np.arange(ends[-1]), ends[:-1]), strict=True))
        self.links = np.concatenate([np.fromfile(f"{s}.links", LINK) for s in stems])
        self.counts = self.positions["links"].astype(np.int64)
        self.starts = self.counts.cumsum() - self.counts

    def of(self, stems: list[Path]) -> Indexes:
        """The numbers of these files' positions."""
        return np.concatenate([self.by_stem[stem] for stem in stems])

    def batch(self, chosen: Indexes) -> Batch:
        counts = self.counts[chosen]
        shifts = np.repeat(self.starts[chosen] - (counts.cumsum() - counts), counts)
        links = (shifts + np.arange(len(shifts))).astype(np.int64)
        return Batch(self.positions.take(chosen), self.links.take(links))

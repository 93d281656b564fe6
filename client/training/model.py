"""The network of estimate/network_kernel.cc, in PyTorch, and the file that holds its weights."""

import struct
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import Batch, Groups, Relation, column

WIDTH = 48
FEATURES = 640
FORMAT_VERSION = 1


def pool(rows: Tensor, groups: Groups, mode: str = "sum") -> Tensor:
    return functional.embedding_bag(groups.members, rows, groups.starts, mode=mode)


class Sum(torch.autograd.Function):
    """Sums rows along a relation. Its gradient is another such sum, which PyTorch's own is not."""

    @staticmethod
    def forward(context: Any, rows: Tensor, relation: Relation) -> Tensor:
        context.relation = relation
        return pool(rows.detach(), relation.forward)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return pool(gradients[0], context.relation.backward), None


def summed(rows: Tensor, relation: Relation) -> Tensor:
    result: Tensor = Sum.apply(rows, relation)
    return result


def embedded(table: Tensor, features: Any) -> Tensor:
    """For each row of features, the sum of the table's rows that they name."""
    count, each = features.shape
    owners = np.repeat(np.arange(count), each)
    return summed(table, Relation.of(features.ravel().astype(np.int64), owners, FEATURES, count))


@dataclass
class Forecasts:
    margin: Tensor
    log_odds: Tensor  # At the mover's lead.

    @staticmethod
    def of(outputs: Tensor, open_boxes: Tensor, lead: Tensor, points: Tensor | int) -> "Forecasts":
        margin, log_odds, raw = outputs.unbind(1)
        per_box = (raw + (raw * raw + 1).sqrt()) / 2
        return Forecasts(points + margin * open_boxes.sqrt(), log_odds + per_box * (lead + points))


class Model(nn.Module):
    def __init__(self, layers: int) -> None:
        super().__init__()
        self.layers = layers
        self.features = nn.Parameter(torch.randn(FEATURES, WIDTH) * 0.15)
        # Five matrices and two biases for each layer, and then the head's three and two.
        gains = torch.tensor([0.5, 0.7, 0.5, 1, 0.3] * layers + [1, 1, 0.5]) / WIDTH**0.5
        self.matrices = nn.Parameter(torch.randn(len(gains), WIDTH, WIDTH) * gains[:, None, None])
        self.biases = nn.Parameter(torch.zeros(2 * layers + 2, WIDTH))
        self.outputs = nn.Parameter(torch.zeros(2, 3, WIDTH))

    def forward(self, batch: Batch) -> tuple[Forecasts, Forecasts]:
        """The outputs for the positions, and for the moves that cut their links."""
        matrices, biases = iter(self.matrices.unbind()), iter(self.biases.unbind())
        features = self.features
        to_positions, to_junctions = batch.links_to_positions, batch.links_to_junctions
        share = 1 / column(batch.positions, "links")[:, None]

        links = embedded(features, batch.links["features"])
        links += summed(embedded(features, batch.positions["features"]), to_positions.reversed())
        for _ in range(self.layers):
            junctions = torch.addmm(next(biases), summed(links, to_junctions), next(matrices))
            hidden = summed(junctions.relu_() @ next(matrices), to_junctions.reversed())
            common = torch.addmm(next(biases), summed(links, to_positions) * share, next(matrices))
            hidden += summed(common, to_positions.reversed())
            hidden = hidden.addmm_(links, next(matrices)).relu_()
            links = torch.addmm(links, hidden, next(matrices))

        links = torch.addmm(next(biases), links, next(matrices)).relu_()
        positions = torch.addmm(next(biases), summed(links, to_positions) * share, next(matrices))
        most = pool(links, to_positions.forward, "max")
        positions = torch.addmm(positions, most, next(matrices)).relu_()

        boxes, lead = column(batch.positions, "open_boxes"), column(batch.positions, "lead")
        points = column(batch.links, "points")
        return (
            Forecasts.of(positions @ self.outputs[1].T, boxes, lead, 0),
            Forecasts.of(
                links @ self.outputs[0].T, boxes[batch.owners], lead[batch.owners], points
            ),
        )

    def file_contents(self) -> bytes:
        """In the order of `Weights` in estimate/network.h."""
        parts = [self.features]
        for matrices, biases in zip(self.matrices.split(5), self.biases.split(2), strict=True):
            parts += [matrices, biases]
        parts.append(self.outputs)
        body = b"".join(part.detach().numpy().astype("<f4").tobytes() for part in parts)
        return (
            b"PEGBOXNN" + struct.pack("<3I", FORMAT_VERSION, self.layers, zlib.crc32(body)) + body
        )

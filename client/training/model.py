"""The network of server/games/boxes/network/network_kernel.cc, in PyTorch and not quantised."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import Batch, Groups, Relation, column

WIDTH = 48
FEATURES = 640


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

    def forward(
        self, batch: Batch, watch: Callable[[Tensor], Tensor] = lambda rows: rows
    ) -> tuple[Forecasts, Forecasts]:
        """The outputs for the positions, and for the moves that cut their links.

        `watch` is for matrix_inputs().
        """
        matrices, biases = iter(self.matrices.unbind()), iter(self.biases.unbind())
        features = self.features
        to_positions, to_junctions = batch.links_to_positions, batch.links_to_junctions
        share = 1 / column(batch.positions, "links")[:, None]

        links = embedded(features, batch.links["features"])
        links += summed(embedded(features, batch.positions["features"]), to_positions.reversed())
        for _ in range(self.layers):
            junctions = watch(summed(links, to_junctions))
            junctions = torch.addmm(next(biases), junctions, next(matrices)).relu_()
            hidden = summed(watch(junctions) @ next(matrices), to_junctions.reversed())
            mean = watch(summed(links, to_positions) * share)
            common = torch.addmm(next(biases), mean, next(matrices))
            hidden += summed(common, to_positions.reversed())
            hidden = hidden.addmm_(watch(links), next(matrices)).relu_()
            links = torch.addmm(links, watch(hidden), next(matrices))

        links = torch.addmm(next(biases), watch(links), next(matrices)).relu_()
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

    @torch.no_grad()
    def matrix_inputs(self, batch: Batch) -> list[Tensor]:
        """The rows that each matrix multiplies, but for the last two matrices."""
        inputs = []

        def watch(rows: Tensor) -> Tensor:
            inputs.append(rows)
            return rows

        self(batch, watch)
        return inputs

"""Fits a model to examples, one batch at a time."""

import copy
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from examples import Batch, column
from model import WIDTH, Forecasts, Model

MATRIX_RATE = 0.009
OTHER_RATE = 0.007
MOMENTUM = 0.92
WEIGHT_DECAY = 0.02
STEPS_AVERAGED = 150
# How much the margins count beside the chances, and the positions beside their moves.
MARGIN_SHARE = 0.2
POSITION_SHARE = 0.5
# A unit is dead if it is active in a smaller share of the rows than this.
LEAST_ACTIVITY = 0.001


def error_of(forecasts: Forecasts, records: NDArray[np.void], open_boxes: Tensor) -> Tensor:
    """The mean over the records that have a label."""
    chance, margin, scale = column(records, "chance"), column(records, "margin"), open_boxes.sqrt()
    errors = functional.binary_cross_entropy_with_logits(
        forecasts.log_odds, chance, reduction="none"
    ) + MARGIN_SHARE * functional.smooth_l1_loss(
        forecasts.margin / scale, margin / scale, reduction="none"
    )
    has_label = chance >= 0
    return (errors * has_label).sum() / has_label.sum()


def loss_of(model: Model, batch: Batch) -> Tensor:
    of_positions, of_links = model(batch)
    boxes = column(batch.positions, "open_boxes")
    return POSITION_SHARE * error_of(of_positions, batch.positions, boxes) + error_of(
        of_links, batch.links, boxes[batch.owners]
    )


def orthogonalised(matrices: Tensor) -> Tensor:
    """Brings each matrix's singular values near 1, by the Newton-Schulz steps of Jordan's Muon."""
    result: Tensor = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = result @ result.mT
        result = 3.4445 * result + (-4.775 * gram + 2.0315 * gram @ gram) @ result
    return result


class Learner:
    """Muon moves the matrices, all at once where PyTorch's takes one at a time. Adam moves the rest."""

    def __init__(self, layers: int) -> None:
        self.model = Model(layers)
        # A running mean of the weights, which is better than any one step's. It is what is kept.
        self.average = copy.deepcopy(self.model)
        self.velocity = torch.zeros_like(self.model.matrices)
        others = [self.model.features, self.model.biases, self.model.outputs]
        self.adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY)

    def step(self, batch: Batch, pace: float) -> None:
        """`pace` scales the learning rates."""
        self.model.zero_grad()
        loss = loss_of(self.model, batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 2.0)
        self.adam.param_groups[0]["lr"] = pace * OTHER_RATE
        self.adam.step()
        matrices = self.model.matrices
        assert matrices.grad is not None
        with torch.no_grad():
            self.velocity.lerp_(matrices.grad, 1 - MOMENTUM)
            direction = orthogonalised(matrices.grad.lerp(self.velocity, MOMENTUM))
            matrices.sub_(pace * MATRIX_RATE * (direction + WEIGHT_DECAY * matrices))
            for mean, now in zip(self.average.parameters(), self.model.parameters(), strict=True):
                mean.lerp_(now, 1 / STEPS_AVERAGED)

    @torch.no_grad()
    def revive(self, batch: Batch) -> int:
        """Starts the junctions' dead units afresh, as in ReDo (Sokar and others, 2023).

        A ReLU that is never active gets no gradient, and whole layers can be lost that way. A new
        unit has no effect at first. Returns how many there are.
        """
        inputs = self.model.matrix_inputs(batch)
        count = 0
        for layer in range(self.model.layers):
            sums, units = inputs[5 * layer : 5 * layer + 2]
            dead = (units > 0).float().mean(0) < LEAST_ACTIVITY
            weights = torch.randn(WIDTH, int(dead.sum()))
            weights /= (sums @ weights).var(0).sqrt() if dead.any() else 1
            for model in (self.model, self.average):
                model.matrices[5 * layer][:, dead] = weights
                model.biases[2 * layer][dead] = -sums.mean(0) @ weights
                model.matrices[5 * layer + 1][dead] = 0
            count += int(dead.sum())
        return count

    def save(self, path: Path) -> None:
        parts = [self.model.state_dict(), self.average.state_dict(), self.adam.state_dict()]
        torch.save([*parts, self.velocity], path)

    def load(self, path: Path) -> None:
        model, average, adam, self.velocity = torch.load(path)
        self.model.load_state_dict(model)
        self.average.load_state_dict(average)
        self.adam.load_state_dict(adam)

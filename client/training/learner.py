"""Fits a model to examples, one batch at a time."""

import copy
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from examples import Batch, column
from model import Forecasts, Model

MATRIX_RATE = 0.009
OTHER_RATE = 0.007
MOMENTUM = 0.92
WEIGHT_DECAY = 0.02
STEPS_AVERAGED = 150
# How much the margins count beside the chances, and the positions beside their moves.
MARGIN_SHARE = 0.2
POSITION_SHARE = 0.5


def error_of(forecasts: Forecasts, chance: Tensor, margin: Tensor, open_boxes: Tensor) -> Tensor:
    of_chances = functional.binary_cross_entropy_with_logits(forecasts.log_odds, chance)
    scale = open_boxes.sqrt()
    of_margins = functional.smooth_l1_loss(forecasts.margin / scale, margin / scale, beta=1.0)
    return of_chances + MARGIN_SHARE * of_margins


def loss_of(model: Model, batch: Batch) -> Tensor:
    of_positions, of_links = model(batch)
    positions, links = batch.positions, batch.links
    boxes = column(positions, "open_boxes")
    return POSITION_SHARE * error_of(
        of_positions, column(positions, "chance"), column(positions, "margin"), boxes
    ) + error_of(of_links, column(links, "chance"), column(links, "margin"), boxes[batch.owners])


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

    def step(self, batch: Batch, pace: float) -> float:
        """`pace` scales the learning rates. Returns the loss before the step."""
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
        return loss.item()

    def save(self, path: Path) -> None:
        parts = [self.model.state_dict(), self.average.state_dict(), self.adam.state_dict()]
        torch.save([*parts, self.velocity], path)

    def load(self, path: Path) -> None:
        model, average, adam, self.velocity = torch.load(path)
        self.model.load_state_dict(model)
        self.average.load_state_dict(average)
        self.adam.load_state_dict(adam)

"""Turns a model into the file of integers that the engine reads: `Weights` in network.h."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from examples import Batch
from model import WIDTH, Model

FORMAT_VERSION = 2
# The integers that stand for an activation of 1, and for a scale of 1.
ONE = 256
FULL_SCALE = 32768
# The share of the activations that may fall outside a byte's range, at each end.
CLIPPED = 0.0002

Array = NDArray[np.float64]


def shorts(numbers: Array) -> bytes:
    rounded = numbers.round()
    if np.abs(rounded).max() >= FULL_SCALE:
        raise OverflowError("the weights are too large for 16 bits")
    return rounded.astype("<i2").tobytes()


def output_scales(weights: Array) -> Array:
    """The finest scale for each output at which no sum of half of the inputs can overflow."""
    scales = np.maximum(1, np.floor(np.abs(weights).sum(0) / 300))
    while True:
        sizes = np.abs((weights / scales).round())
        # x86 adds two products before anything else, and saturates their sum.
        too_fine = (sizes.sum(0) > 255) | ((sizes[0::2] + sizes[1::2]).max(0) > 127)
        if not too_fine.any():
            return np.asarray(scales)
        scales += too_fine * np.ceil(scales / 200)


def dense(matrix: Array, bias: Array, inputs: Array) -> bytes:
    """A `Weights::Dense`. `inputs` are typical rows, which set the range of each byte."""
    lowest = np.minimum(0, np.quantile(inputs, CLIPPED, axis=0))
    highest = np.maximum(0, np.quantile(inputs, 1 - CLIPPED, axis=0))
    input_scale = np.minimum(FULL_SCALE - 1, 255 * FULL_SCALE / ONE / (highest - lowest + 1e-6))
    input_scale = input_scale.round()
    step = FULL_SCALE / ONE / input_scale
    input_zero = (-lowest / step).round()

    # The bias makes up for the bytes' offsets, and for the mean effect of rounding the weights.
    mean = inputs.mean(0)
    bias = (bias + mean @ matrix) * ONE
    mean_bytes = mean / step + input_zero - 128
    halves = b""
    for half in np.split(np.arange(WIDTH), 2):
        weights = matrix[half] * step[half, None] * ONE * FULL_SCALE
        scales = output_scales(weights)
        weights = (weights / scales).round()
        bias -= mean_bytes[half] @ weights * scales / FULL_SCALE
        pairs = weights.reshape(-1, 2, WIDTH).transpose(0, 2, 1)
        halves += shorts(-128 * weights.sum(0)) + shorts(scales) + pairs.astype("i1").tobytes()
    return shorts(input_scale) + shorts(input_zero) + shorts(bias) + halves


def file_contents(model: Model, batch: Batch) -> bytes:
    """`batch` should be like the positions that the network will meet."""
    features, matrices, biases, outputs = (
        part.detach().double().numpy()
        for part in (model.features, model.matrices, model.biases, model.outputs)
    )
    # Of a layer's five matrices the first and the third have a bias, and so has the head's first.
    remaining = iter(biases)
    body = shorts(features * ONE)
    for index, rows in enumerate(model.matrix_inputs(batch)):
        bias = next(remaining) if index % 5 in (0, 2) else np.zeros(WIDTH)
        body += dense(matrices[index], bias, rows.double().numpy())
    for part in (matrices[-2:], biases[-1], outputs):
        body += part.astype("<f4").tobytes()
    return b"PEGBOXNN" + struct.pack("<3I", FORMAT_VERSION, model.layers, zlib.crc32(body)) + body

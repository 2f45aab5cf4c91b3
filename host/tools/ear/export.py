"""Writes a trained net in the form that ships."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pegwatch.voice.samples import Signal

STEP = 0.2  # of a row's spread; such whole numbers compress to under five bits each
DAMPING = 0.05  # of the inputs' mean power, so that the rounding also suits inputs unlike those that were measured
_EXACT = ("first.weight", "signs.weight")  # small, and all that the net hears or says goes through them


def export(weights: Mapping[str, Signal], moments: Mapping[str, Signal], file: Path) -> None:
    """`moments` has for each matrix the summed products of every two of its inputs. Without, it is rounded plainly."""
    stored: dict[str, np.ndarray] = {}
    for name, value in weights.items():
        if value.ndim == 1 or name in _EXACT:
            stored[name] = value.astype(np.float16)
            continue
        rows = value.reshape(len(value), -1)
        step = np.maximum(STEP * rows.std(axis=1), np.abs(rows).max(axis=1) / 120)[:, None] + 1e-9
        whole = rounded(rows / step, moments[name]) if name in moments else np.round(rows / step)
        stored |= {name: whole.astype(np.int8), f"{name}.step": step}
    np.savez_compressed(file, allow_pickle=False, **stored)


def rounded(rows: Signal, moments: Signal) -> NDArray[np.float64]:
    """Column by column, while those to come make up for each one's error. This is GPTQ, by Frantar and others."""
    damped = moments + np.eye(len(moments)) * DAMPING * moments.diagonal().mean()
    shares = np.linalg.cholesky(np.linalg.inv(damped))
    columns = np.array(rows.T, np.float64, order="C")
    for at, column in enumerate(columns):
        error = column - np.clip(np.round(column), -127, 127)
        columns[at:] -= np.outer(shares[at:, at] / shares[at, at], error)
    return np.round(columns.T)

"""The net that spells what it hears. It began as the encoder of Whisper's smallest model; `host/tools/ear` trains it.

It is four layers of attention, run here in NumPy so that the weights can be stored in five bits each.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pegwatch.voice.samples import Signal

WEIGHTS = Path(__file__).with_name("net.npz")
LAYERS, WIDTH, HEADS = 4, 384, 6


class Net:
    def __init__(self, weights: Mapping[str, Signal]) -> None:
        self._weights = weights

    def spell(self, shown: Signal) -> Signal:
        """For every second frame of features, the log probability of each of `spelling.SIGNS`."""
        state = self._convolve("second", self._convolve("first", shown, 1), 2)
        state += positions(len(state))
        for layer in (f"layers.{index}" for index in range(LAYERS)):
            state += self._attend(layer, self._norm(f"{layer}.before_attention", state))
            wide = self._linear(f"{layer}.widen", self._norm(f"{layer}.before_thought", state))
            state += self._linear(f"{layer}.narrow", _gelu(wide))
        scores = self._linear("signs", self._norm("before_signs", state))
        return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))

    def _convolve(self, name: str, state: Signal, stride: int) -> Signal:
        taps = sliding_window_view(np.pad(state, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        return _gelu(self._linear(name, taps.reshape(len(taps), -1)))

    def _attend(self, layer: str, state: Signal) -> Signal:
        asked = self._linear(f"{layer}.ask", state).reshape(len(state), 3, HEADS, -1)
        queries, keys, values = asked.transpose(1, 2, 0, 3)
        scores = queries @ keys.mT * (HEADS / WIDTH) ** 0.5
        weights = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = weights @ values / weights.sum(axis=2, keepdims=True)
        return self._linear(f"{layer}.gather", mixed.swapaxes(0, 1).reshape(state.shape))

    def _linear(self, name: str, state: Signal) -> Signal:
        weight = self._weights[f"{name}.weight"]
        return np.asarray(state @ weight.reshape(len(weight), -1).T + self._weights[f"{name}.bias"])

    def _norm(self, name: str, state: Signal) -> Signal:
        standard = (state - state.mean(axis=1, keepdims=True)) / np.sqrt(state.var(axis=1, keepdims=True) + 1e-5)
        return np.asarray(standard * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])


@cache
def shipped() -> Net:
    return Net(weights_in(WEIGHTS))


def weights_in(file: Path) -> dict[str, Signal]:
    """A matrix is stored as whole numbers, beside the size of a step in each of its rows."""
    with np.load(file) as stored:
        weights = {name: stored[name].astype(np.float32) for name in stored}
    return {name: weights[name] * weights.get(f"{name}.step", 1) for name in weights if not name.endswith(".step")}


def positions(frames: int) -> Signal:
    """Waves of many lengths, by which the net tells each frame's place."""
    angles = np.outer(np.arange(frames), np.geomspace(1, 1e-4, WIDTH // 2))
    return np.hstack([np.sin(angles), np.cos(angles)], dtype=np.float32)


def _gelu(state: Signal) -> Signal:
    return np.asarray(0.5 * state * (1 + np.tanh(state * (0.7978846 + 0.0356774 * state * state))))

"""Teaches the encoder of Whisper's smallest model, which has heard people of every kind, to spell what it hears."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from pegwatch.voice.hearing.net import HEADS, LAYERS, WIDTH, positions
from pegwatch.voice.hearing.spectra import BANDS, RATE
from pegwatch.voice.hearing.spelling import SIGNS, spelled
from pegwatch.voice.hub import fetch
from pegwatch.voice.samples import Signal

from .phrases import WHISPER
from .rooms import EVEN, heard, speed_of
from .takes import Take

SHARES = {"kokoro": 0.38, "piper": 0.32, "flite": 0.14, "espeak": 0.16}
BATCH = 18 * RATE  # samples
NO_SPEECH, HESITANT = 0.02, 0.06  # the shares of examples that are noise alone, and two takes with a pause between
LOWER = 0.8  # each layer learns at this part of the next one's rate, since what it knows of real voices must last
ANCHOR = 2.5  # times the rate, the pull back to Whisper's weights; without it they wander off, and real voices suffer
HEAD = 10.0  # times the rate, for the layer that is new
WARM_UP, COOLING = 100, 1.3  # steps in which the rate rises, and how steeply it falls to nothing at the end


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.before_attention, self.before_thought = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.ask, self.gather = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        asked = self.ask(self.before_attention(state)).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        state = state + self.gather(functional.scaled_dot_product_attention(*asked).transpose(1, 2).flatten(2))
        return state + self.narrow(functional.gelu(self.widen(self.before_thought(state))))


class Net(nn.Module):
    """The twin of `pegwatch.voice.hearing.net`."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = nn.Conv1d(BANDS, WIDTH, 3, padding=1), nn.Conv1d(WIDTH, WIDTH, 3, 2, padding=1)
        self.layers = nn.Sequential(*(Layer() for _ in range(LAYERS)))
        self.before_signs, self.signs = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(SIGNS))

    def forward(self, shown: torch.Tensor) -> torch.Tensor:
        state = functional.gelu(self.second(functional.gelu(self.first(shown.mT)))).mT
        state = self.layers(state + torch.from_numpy(positions(state.shape[1])))
        return self.signs(self.before_signs(state)).float().log_softmax(2)


def pretrained() -> Net:
    from safetensors.torch import load_file

    stored = load_file(fetch(WHISPER, ["model.safetensors"], "Whisper") / "model.safetensors")
    names = {"first": ["conv1"], "second": ["conv2"], "before_signs": ["layer_norm"]}
    within = {
        "before_attention": ["self_attn_layer_norm"],
        "ask": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
        "gather": ["self_attn.out_proj"],
        "before_thought": ["final_layer_norm"],
        "widen": ["fc1"],
        "narrow": ["fc2"],
    }
    for index in range(LAYERS):
        names |= {f"layers.{index}.{ours}": [f"layers.{index}.{each}" for each in within[ours]] for ours in within}
    net, no_bias = Net(), torch.zeros(WIDTH)  # the keys have none
    weights = {
        f"{ours}.{part}": torch.cat([stored.get(f"model.encoder.{each}.{part}", no_bias) for each in theirs])
        for ours, theirs in names.items()
        for part in ("weight", "bias")
    }
    net.load_state_dict(net.state_dict() | weights)
    return net


def batches(takes: Mapping[str, list[Take]], rng: np.random.Generator) -> Iterator[tuple[torch.Tensor, list[str]]]:
    """Takes of about one length go together, so that no time goes on padding."""
    others = [take.sound for take in takes["piper"]]
    pools = {engine: _with_letters_twice(takes[engine]) for engine in SHARES}
    while True:
        drawn = []
        for engine in rng.choice(list(SHARES), 600, p=list(SHARES.values())):
            take, speed = _draw(pools[engine], rng), speed_of(rng)
            drawn.append((len(take.sound) * EVEN // speed, speed, take))
        drawn.sort(key=lambda each: each[0])
        groups = []
        while drawn:
            length = drawn[-1][0] + int(RATE * (rng.uniform(0.05, 0.5) if rng.random() < 0.94 else rng.uniform(0.5, 3)))
            groups.append((length, [drawn.pop()[1:] for _ in range(min(len(drawn), max(1, BATCH // length)))]))
        for index in rng.permutation(len(groups) - 1):  # the last is only a remainder
            length, group = groups[index]
            group = [(speed, Take("", take.sound[:0]) if rng.random() < NO_SPEECH else take) for speed, take in group]
            shown = np.stack([heard(take.sound, speed, length, others, rng) for speed, take in group])
            yield torch.from_numpy(shown), [spelled(take.text) for _, take in group]


def _with_letters_twice(takes: list[Take]) -> list[Take]:
    """Bare letters are the hardest to tell apart."""
    return takes + [take for take in takes if re.match(r"[A-Z]\b", take.text)]


def _draw(takes: list[Take], rng: np.random.Generator) -> Take:
    first, second = (takes[int(index)] for index in rng.integers(len(takes), size=2))
    if rng.random() > HESITANT:
        return first
    paused = np.pad(first.sound, (0, int(RATE * rng.uniform(0.1, 0.8))))
    return Take(f"{first.text} {second.text}", np.concatenate([paused, second.sound]))


def loss_of(scores: torch.Tensor, texts: list[str]) -> torch.Tensor:
    """For each example. It flattens where it is large, since some takes are mumbled or cut in the wrong place."""
    wanted = torch.tensor([SIGNS.index(letter) for letter in "".join(texts)], dtype=torch.long)
    frames, lengths = [scores.shape[1]] * len(texts), [len(text) for text in texts]
    each = functional.ctc_loss(scores.transpose(0, 1), wanted, frames, lengths, reduction="none", zero_infinity=True)
    return 10 * torch.log1p(each / 10)


def train(takes: Mapping[str, list[Take]], steps: int, rate: float, checkpoint: Path, half: bool) -> Net:
    """`half` multiplies in bfloat16, which saves a third of the time on a processor that has it."""
    torch.manual_seed(0)
    net = pretrained()
    for kept in (net.first, net.second, net.layers[0]):
        kept.requires_grad_(False)
    groups = [{"params": net.layers[-1 - at].parameters(), "lr": rate * LOWER**at} for at in range(LAYERS - 1)]
    groups.append({"params": [*net.before_signs.parameters(), *net.signs.parameters()], "lr": rate * HEAD})
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    schedule = LambdaLR(optimiser, lambda step: min((step + 1) / WARM_UP, 1, COOLING * (1 - step / steps)))
    anchors = [(weight, weight.detach().clone()) for weight in net.layers[1:].parameters()]
    losses, began = [], time.monotonic()
    for step, (shown, texts) in zip(range(1, steps + 1), batches(takes, np.random.default_rng(0)), strict=False):
        with torch.autocast("cpu", enabled=half):
            scores = net(shown)
        loss = loss_of(scores, texts)
        optimiser.zero_grad()
        loss.sum().backward()
        nn.utils.clip_grad_norm_(net.parameters(), 1.0)
        optimiser.step()
        for weight, anchor in anchors:
            weight.data.lerp_(anchor, ANCHOR * schedule.get_last_lr()[0])
        schedule.step()
        losses += loss.tolist()
        if step % 100 == 0 or step == steps:
            print(f"step {step} of {steps}: loss {np.mean(losses):.2f}, {time.monotonic() - began:.0f} s", flush=True)
            torch.save(net.state_dict(), checkpoint)
            losses = []
    return net


def input_moments(net: Net, takes: Mapping[str, list[Take]], count: int = 60) -> dict[str, Signal]:
    """For each linear layer, the products of every two of its inputs, summed over `count` batches."""
    moments: dict[str, Signal] = {}

    def note(name: str, _: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        frames = inputs[0].flatten(0, 1)
        moments[name] = moments.get(name, 0) + (frames.T @ frames).numpy()

    with torch.no_grad(), ExitStack() as hooks:
        for name, layer in net.named_modules():
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(partial(note, f"{name}.weight")))
        for shown, _ in islice(batches(takes, np.random.default_rng(0)), count):
            net(shown)
    return moments

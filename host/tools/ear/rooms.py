"""Turns a take into one by another person, in a made-up room, through some microphone."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from pegwatch.voice.hearing.spectra import BANDS, RATE, bands_of, features
from pegwatch.voice.samples import Signal

EVEN = 32  # a voice is sped up by a whole number of these parts, which keeps the transforms quick


def speed_of(rng: Generator) -> int:
    """In parts of `EVEN`. Faster is also higher, as a smaller person would sound; one in eight is a child."""
    return round(EVEN * (rng.uniform(1.15, 1.38) if rng.random() < 0.12 else np.clip(rng.normal(1, 0.08), 0.8, 1.2)))


def heard(take: Signal, speed: int, length: int, others: Sequence[Signal], rng: Generator) -> Signal:
    """The net's input for `length` samples with the take somewhere in them. `others` may murmur behind it."""
    size, spoken = (length + RATE // 2) // 2048 * 2048 + 2048, len(take) * EVEN // speed
    hertz = np.fft.rfftfreq(size, 1 / RATE).astype(np.float32)
    before = int((length - spoken) * rng.beta(2, 2)) * speed // EVEN
    voice = np.fft.rfft(np.pad(take.astype(np.float32), (before, 0)), size * speed // EVEN)[: len(hertz)]
    voice = np.pad(voice, (0, len(hertz) - len(voice))) * _colour(hertz, rng.uniform(0, 5), rng)
    if rng.random() < 0.75:
        voice *= np.fft.rfft(_echoes(rng), size)
    sound = np.asarray(np.fft.irfft(voice), np.float32)
    sound /= np.sqrt(np.sum(sound**2) / max(spoken, 1)) + 1e-9
    if rng.random() < 0.88 or not spoken:
        sound += _noise(size, others, rng) * 10 ** (-rng.triangular(5, 21, 45) / 20)
    return _warped(features(bands_of(_through_a_microphone(sound, hertz, rng)[:length])), rng)


def _colour(hertz: Signal, decibels: float, rng: Generator) -> Signal:
    knots = np.geomspace(80, 8000, 10)
    return np.interp(hertz, knots, 10 ** (rng.normal(0, decibels, len(knots)) / 20)).astype(np.float32)


def _echoes(rng: Generator) -> Signal:
    length = int(rng.uniform(0.15, 0.8) * RATE)
    echoes = rng.standard_normal(length, np.float32) * np.exp(np.linspace(0, -7, length, dtype=np.float32))
    echoes[: rng.integers(20, 300)] = 0
    echoes[rng.integers(20, 500, 4)] += rng.normal(0, 5, 4)  # off the table and the nearest walls
    echoes *= 10 ** (-rng.triangular(-2, 10, 22) / 20) / np.linalg.norm(echoes)
    echoes[0] = 1
    return echoes


def _noise(size: int, others: Sequence[Signal], rng: Generator) -> Signal:
    """Of power 1: hiss or rumble of any colour, steady or not, with a hum, knocks, chinks or a murmur of voices."""
    hertz, seconds = np.fft.rfftfreq(size, 1 / RATE), np.arange(size, dtype=np.float32) / RATE
    slope = (np.maximum(hertz, 60) ** -max(0.0, rng.uniform(-0.2, 1.1))).astype(np.float32)
    white = np.fft.rfft(rng.standard_normal(size, np.float32))
    sound = np.fft.irfft(white * slope * _colour(hertz, rng.uniform(0, 6), rng))
    swell = rng.lognormal(0, 0.6 * rng.random() ** 3, 12)
    sound *= np.interp(seconds, np.linspace(0, seconds[-1], len(swell)), swell) / sound.std()
    for _ in range(rng.poisson(0.6)):
        sound += rng.uniform(0, 0.8) * np.sin(2 * np.pi * 50 * 40 ** rng.random() * seconds)
    for _ in range(rng.poisson(0.8)):
        length = int(60 * 60 ** rng.random())
        knock = np.convolve(rng.normal(size=length), rng.normal(size=rng.integers(1, 8)), "same")
        knock = np.sin(rng.uniform(0.1, 2) * np.arange(length)) if rng.random() < 0.3 else knock
        sound[rng.integers(size - length) :][:length] += rng.uniform(1, 8) * knock * np.geomspace(1, 0.003, length)
    if rng.random() < 0.2:
        chosen = (others[index] for index in rng.integers(len(others), size=rng.integers(4, 9)))
        murmur = np.sum([np.roll(np.resize(each, size), rng.integers(size)) for each in chosen], 0, np.float32)
        sound += rng.uniform(0.5, 3) * murmur / murmur.std()
    return np.asarray(sound / sound.std(), np.float32)


def _through_a_microphone(sound: Signal, hertz: Signal, rng: Generator) -> Signal:
    if rng.random() < 0.1:  # a shout, too close
        sound = np.tanh(sound * rng.uniform(0.2, 1.0))
    lowest = rng.uniform(100, 400) if rng.random() < 0.3 else 20
    highest = rng.choice([3600, 4000, 4000, 5500, 7000]) if rng.random() < 0.15 else RATE
    response = (hertz < highest) * hertz**2 / (hertz**2 + lowest**2)
    return np.asarray(np.fft.irfft(np.fft.rfft(sound) * response), np.float32)


def _warped(shown: Signal, rng: Generator) -> Signal:
    """With uneven pace, vowels that lie a little elsewhere, uneven stress, and a band or two lost."""
    frames = len(shown)

    def field(rows: int, columns: int, spread: float) -> Signal:
        coarse = rng.normal(0, spread * rng.random(), (rows, columns)).astype(np.float32)
        return np.asarray(cv2.resize(coarse, (BANDS, frames), interpolation=cv2.INTER_CUBIC), np.float32)

    pace = np.cumsum(np.exp(field(frames // 15 + 2, 1, 0.35)), axis=0)
    bands = np.arange(BANDS, dtype=np.float32) + field(frames // 25 + 2, 6, 1.6) * np.linspace(0.3, 1, BANDS)
    when = (pace - pace[0]) / (pace[-1] - pace[0]) * (frames - 1)
    moved = cv2.remap(shown, bands.astype(np.float32), when, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    shown = np.asarray(moved, np.float32)
    shown += field(frames // 12 + 2, 7, 0.09) + field(frames // 10 + 2, 1, 0.1) + rng.normal(0, 0.04)
    for _ in range(rng.poisson(0.4)):
        lost = shown[:, rng.integers(BANDS) :][:, : rng.integers(2, 8)]
        lost[:] = lost.mean()
    return shown

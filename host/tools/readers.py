"""Synthetic voices that stand in for players, named as in `kokoro:bf_emma`, `piper:en_US-john-medium`, `flite:slt`."""

import hashlib
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from pegwatch.voice import clips
from pegwatch.voice.hearing import RATE
from pegwatch.voice.piper_voice import PiperVoice
from pegwatch.voice.samples import Signal, read_wav, resample
from pegwatch.voice.words import respell

from . import kokoro

CACHE = Path(tempfile.gettempdir()) / "pegwatch-voices"

_piper, _kokoro = cache(PiperVoice), cache(kokoro.Kokoro)


def recording(voice: str, text: str, kokoro_voices: Path | None = None) -> Signal:
    """Kept between runs, since Kokoro takes as long to read a call as to say it."""
    file = CACHE / f"{hashlib.sha256(f'{voice} {text}'.encode()).hexdigest()[:16]}.npy"
    if not file.exists():
        CACHE.mkdir(exist_ok=True)
        np.save(file, read(voice, text, kokoro_voices))
    return np.asarray(np.load(file), np.float32)


def read(voice: str, text: str, kokoro_voices: Path | None = None) -> Signal:
    (engine, name), pace = voice.split(":"), Random(voice + text).uniform(0.85, 1.1)
    if engine == "piper":
        return resample(np.asarray(_piper(name).read(text) / 32768, np.float32), clips.RATE, RATE)
    if engine == "kokoro":
        model = _kokoro(kokoro_voices)
        phonemes = model.phonemes(respell(text), "en-us" if name.startswith("a") else "en")
        return resample(model.read(phonemes, name, pace), kokoro.RATE, RATE)
    if engine == "festival":
        return output_of("text2wave", "-eval", f"(voice_{name})", "-o", given=respell(text))
    return flite(name, respell(text), pace)


def flite(voice: str, text: str, pace: float) -> Signal:
    stretch = f"duration_stretch={1 / pace}"
    return output_of("flite", "-voice", voice, "--setf", stretch, "-t", text.replace("Eigh", "Ay"), "-o")


def output_of(*command: str, given: str = "") -> Signal:
    """Of a speech program. The command ends with the flag that names its WAV file."""
    with tempfile.TemporaryDirectory() as folder:
        wav = Path(folder) / "speech.wav"
        subprocess.run([*command, wav], input=given, text=True, check=True)
        return read_wav(wav.read_bytes(), RATE)

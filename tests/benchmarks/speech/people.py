"""Calls pieced together from words that real people recorded, in Debian's `asterisk-core-sounds-en-wav`.

The letters also come from two speakers in `klettres-data`. Every number is by the first speaker.
"""

from pathlib import Path
from random import Random

import miniaudio
import numpy as np

from pegwatch.board import NATO
from pegwatch.voice.hearing import RATE
from pegwatch.voice.samples import resample
from tests.benchmarks.speech.voices import EDITIONS, Saying

PHONE, TUTOR = Path("/usr/share/asterisk/sounds/en_US_f_Allison"), Path("/usr/share/klettres")
LETTERS = {  # the file of each letter's word
    ("American, NATO words", "NATO shot"): lambda letter: PHONE / f"phonetic/{letter.lower()}_p.wav",
    ("American, letters", "letter shot"): lambda letter: PHONE / f"letters/{letter.lower()}.wav",
    ("A second American, letters", "letter shot"): lambda letter: TUTOR / f"en/alpha/{letter}.ogg",
    ("British, letters", "letter shot"): lambda letter: TUTOR / f"en_GB/alpha/{letter.lower()}.ogg",
}
TALK, LONGEST = 100, 40_000  # of the telephone system's prompts, and bytes in one


def recordings():
    if not (PHONE.is_dir() and TUTOR.is_dir()):
        raise SystemExit("needs Debian's packages asterisk-core-sounds-en-wav and klettres-data")
    rng = Random(0)
    for (voice, kind), file_of in LETTERS.items():
        for hole in EDITIONS["gijoe"].board.holes[:: 1 if kind == "NATO shot" else 4]:
            pause = np.zeros(int(rng.uniform(0, 0.3) * RATE), np.float32)
            sound = np.concatenate([word(file_of(hole[0])), pause, word(PHONE / f"digits/{hole[1:]}.wav")])
            yield Saying(voice, kind, "gijoe", f"{NATO[hole[0]]} {hole[1:]}", hole), sound
    prompts = [file for file in sorted(PHONE.glob("*.wav")) if file.stat().st_size < LONGEST]
    for file in rng.sample(prompts, TALK):
        yield Saying("", "talk", "gijoe", file.stem, None), word(file)


def word(file):
    stored = miniaudio.get_file_info(str(file))
    decoded = miniaudio.decode_file(str(file), miniaudio.SampleFormat.FLOAT32, 1, stored.sample_rate)
    sound = resample(np.frombuffer(decoded.samples, np.float32), stored.sample_rate, RATE)
    loud = np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 30)
    sound = sound[max(0, loud[0] - RATE // 25) : loud[-1] + RATE // 25]
    return sound / sound.std()

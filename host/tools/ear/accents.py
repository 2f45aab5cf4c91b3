"""Text as speakers of many accents would pronounce it, in eSpeak's phonemes."""
# ruff: noqa: RUF001

import re
from random import Random

from pegwatch.voice.words import respell

from .. import espeak

ACCENTS = ("en-us", "en", "en-gb-scotland", "en-029", "en-gb-x-gbclan", "en-gb-x-rp", "en-us-nyc")

# Words that people say in more ways than one.
_ALSO_SAID = {"H": "haitch", "Z": "zed", "lima": "lyma", "bravo": "brahvoe", "juliet": "julie-et", "five": "fife"}
# What other languages and regions do to English sounds. A speaker has a few of these.
_SHIFTS = {
    "θ": ("t", "f", "s"),
    "ð": ("d", "z"),
    "v": ("w", "b", "f"),
    "w": ("v",),
    "ɹ": ("r", "ɾ"),
    "ɪ(?<![aeɔ]ɪ)": ("i", "e", "ə"),
    "æ|a(?![ɪʊ])": ("a", "ɛ", "ɑ"),
    "ʌ": ("a", "ʊ", "ɔ"),
    "ɛ": ("e", "æ"),
    "eɪ": ("eː", "æɪ", "ɛɪ"),
    "[oə]ʊ": ("oː", "ɔ", "ʌʊ"),
    "aɪ": ("ɑɪ", "ɔɪ", "aː"),
    "[ɒɑ]ː?": ("ɔ", "o", "ɑ"),
    "ə": ("a", "ɛ"),
    r"\bh": ("", "x"),
    r"t(?=[ .,!?])": ("ʔ", "tə", ""),
    "t(?!ʃ)": ("ʈ",),
    "d(?!ʒ)": ("ɖ",),
    "dʒ": ("ʒ",),
    "ˈ(?=.* )": ("ˌ",),
}


def sayable(text: str, rng: Random) -> str:
    """Spelled so that a speech program says the letters as letters."""
    text = re.sub(r"\bA\b", "Eigh", re.sub(r"\bI\b(?! fire| pass)", "eye", text))
    for word, other in _ALSO_SAID.items():
        text = re.sub(rf"\b{word}\b", other, text) if rng.random() < 0.12 else text
    return respell(text.replace("mantis", "Mantis"))


def phonemes(text: str, accent: str, rng: Random) -> str:
    said = espeak.phonemes(sayable(text, rng), accent)
    if rng.random() < 0.35:
        for sound in rng.sample(list(_SHIFTS), 5):
            said = re.sub(sound, rng.choice(_SHIFTS[sound]), said)
    return said

"""Text as phonemes, by the eSpeak NG inside Piper. Needs the extra `piper`."""

from functools import cache
from typing import Any


def phonemes(text: str, accent: str) -> str:
    """`accent` is one of eSpeak's."""
    return " ".join("".join(sentence).strip() for sentence in _phonemizer().phonemize(accent, text))


@cache
def _phonemizer() -> Any:
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()

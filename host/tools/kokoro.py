"""Kokoro, the speech model that reads the shipped clips and most of the benchmarks' calls. Needs the extra `clips`."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import espeak

HUB = "onnx-community/Kokoro-82M-v1.0-ONNX"
RATE = 24000
_DURATIONS, _TICK = "/encoder/Clip_output_0", 600  # where the model keeps its phonemes' lengths, and their unit
STYLE = 256  # numbers in a voice, which has one such row for each length of text

# Kokoro learned English with one sign for each diphthong and affricate, and American English with no length marks.
_SIGNS = {"eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "oʊ": "O", "əʊ": "Q", "dʒ": "ʤ", "tʃ": "ʧ", "ʲ": ""}  # noqa: RUF001
_AMERICAN = {"ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ː": "", "ɚɹ": "əɹ", "ɚ": "əɹ", "ɾ": "T"}  # noqa: RUF001


def signs(phonemes: str, accent: str) -> str:
    """eSpeak's phonemes as Kokoro writes them."""
    for theirs, ours in (_SIGNS | _AMERICAN if accent == "en-us" else _SIGNS).items():
        phonemes = phonemes.replace(theirs, ours)
    return phonemes


class Kokoro:
    def __init__(self, voices: Path | None = None) -> None:
        """`voices` is a folder of files such as `af_heart.bin`, in place of the hub's."""
        import onnx
        import onnxruntime
        from huggingface_hub import hf_hub_download

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more only spin on phrases so short
        model = onnx.load(hf_hub_download(HUB, "onnx/model.onnx"))
        model.graph.output.add().name = _DURATIONS
        self._model = onnxruntime.InferenceSession(model.SerializeToString(), options)
        tokenizer = json.loads(Path(hf_hub_download(HUB, "tokenizer.json")).read_text(encoding="utf-8"))
        self._tokens: dict[str, int] = tokenizer["model"]["vocab"]
        self._voices = voices

    def phonemes(self, text: str, accent: str = "en-us") -> str:
        """`accent` is one of eSpeak's."""
        return signs(espeak.phonemes(text, accent), accent)

    def read(self, phonemes: str, voice: str, speed: float = 1.0) -> NDArray[np.float32]:
        return self.read_timed(phonemes, {voice: 1.0}, speed)[0]

    def read_timed(
        self, phonemes: str, blend: Mapping[str, float], speed: float
    ) -> tuple[NDArray[np.float32], list[tuple[str, int]]]:
        """In a blend of voices, by their shares. Also gives each phoneme with the sample at which it ends."""
        known = [phoneme for phoneme in phonemes if phoneme in self._tokens]
        style = sum(
            share * np.fromfile(self._file(voice), np.float32).reshape(-1, 1, STYLE)[len(known)]
            for voice, share in blend.items()
        )
        tokens = np.array([[0, *map(self._tokens.get, known), 0]])
        pace = np.array([speed], np.float32)
        sound, ticks = self._model.run(None, {"input_ids": tokens, "style": style, "speed": pace})
        ends = (np.cumsum(ticks) * _TICK).astype(int)[1:-1].tolist()
        return np.asarray(sound, np.float32).ravel(), list(zip(known, ends, strict=True))

    def _file(self, voice: str) -> Path:
        from huggingface_hub import hf_hub_download

        return self._voices / f"{voice}.bin" if self._voices else Path(hf_hub_download(HUB, f"voices/{voice}.bin"))

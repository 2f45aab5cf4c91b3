"""Piper, with a real voice from the hub."""

import sys

import pytest

from pegwatch.rules import classic
from pegwatch.voice import to_wav
from pegwatch.voice.hearing import RATE, grammar, recognise
from pegwatch.voice.hub import ModelError
from pegwatch.voice.piper_voice import PiperVoice
from pegwatch.voice.samples import read_wav

CALLS = grammar(classic())


def test_piper_says_names_and_its_calls_are_understood():
    try:
        voice = PiperVoice("en_US-john-medium")
    except ModelError as error:
        pytest.skip(str(error))
    assert len(voice.read("Ada [[Lovelace]] wins!")) > len(voice.read("Ada!"))
    takes = (read_wav(to_wav("Foxtrot 7.", voice), RATE) for _ in range(3))  # no two are alike
    assert ("F7",) in (recognise(take, CALLS) for take in takes)


def test_a_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(ModelError, match=r"pip install .*\[piper\]"):
        PiperVoice(str(tmp_path))


def test_a_folder_without_a_model_is_told_what_it_needs(tmp_path):
    with pytest.raises(ModelError, match=r"NAME\.onnx"):
        PiperVoice(str(tmp_path))

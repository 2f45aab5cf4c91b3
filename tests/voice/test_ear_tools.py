"""The parts of the recogniser's training that need no PyTorch."""

import numpy as np
import pytest

from host.tools.ear import takes
from host.tools.ear.export import export, rounded
from host.tools.ear.rooms import EVEN, heard
from pegwatch.voice.hearing import RATE, net
from pegwatch.voice.hearing.search import plain_reading
from pegwatch.voice.hearing.spectra import bands_of, features
from tests.benchmarks.speech.voices import VOICES
from tests.voice.players import plainly, spoken


def test_no_voice_of_the_benchmark_is_learned_from():
    learned = {*takes.KOKORO.split(), *takes.PIPER, *takes.FLITE}
    assert learned.isdisjoint(voice.partition(":")[2] for voices in VOICES.values() for voice in voices.split())


def test_takes_are_recorded_once_and_read_back_with_their_words(tmp_path, monkeypatch):
    said = iter([takes.Take("Hit!", plainly("Hit!")), takes.Take("Golf two.", plainly("Golf two."))])
    monkeypatch.setitem(takes.ENGINES, "flite", lambda rng, voices: said)
    for _ in range(2):
        takes.record(tmp_path, "flite", range(1), None)
    short, long = takes.recorded(tmp_path, "flite")
    assert (short.text, long.text) == ("Hit!", "Golf two.")
    assert RATE / 10 < len(short.sound) < len(long.sound) < len(plainly("Golf two."))


def test_a_take_can_mostly_still_be_made_out_in_a_made_up_room():
    take, rng = plainly("Foxtrot seven."), np.random.default_rng(0)
    shown = [heard(take, EVEN, 2 * RATE, [plainly("Any more tea?")], rng) for _ in range(10)]
    assert [plain_reading(net.shipped().spell(each))[0] for each in shown].count("foxtrot seven") > 5


def test_a_net_hears_alike_after_it_is_exported(tmp_path):
    export(net.weights_in(net.WEIGHTS), {}, tmp_path / "net.npz")
    shown = features(bands_of(spoken("Juliet 5.")))
    again = net.Net(net.weights_in(tmp_path / "net.npz"))
    assert np.exp(again.spell(shown)) == pytest.approx(np.exp(net.shipped().spell(shown)), abs=0.2)
    assert (tmp_path / "net.npz").stat().st_size < 5_000_000


def test_rounding_that_knows_the_inputs_errs_less_on_new_ones_like_them():
    rng = np.random.default_rng(0)
    rows, mixing = rng.normal(0, 5, (20, 40)), rng.normal(size=(8, 40))
    known, new = rng.normal(size=(2, 500, 8)) @ mixing + rng.normal(0, 0.1, (2, 500, 40))
    whole = rounded(rows, known.T @ known)
    assert np.array_equal(whole, whole.astype(np.int8))
    assert np.std(new @ (whole - rows).T) < 0.7 * np.std(new @ (np.round(rows) - rows).T)

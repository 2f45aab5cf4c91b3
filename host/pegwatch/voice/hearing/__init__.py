"""Speech in: a recording to the call that it holds."""

from pegwatch.voice.hearing.grammar import grammar
from pegwatch.voice.hearing.recogniser import recognise
from pegwatch.voice.hearing.spectra import RATE

__all__ = ["RATE", "grammar", "recognise"]

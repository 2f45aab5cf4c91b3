"""Decides whether a recording holds a call, and whether that call is beyond doubt.

A grammar alone takes anything for a call. So the best call is held against what the net would write with no grammar.
"""

from pegwatch.voice.hearing import net
from pegwatch.voice.hearing.grammar import Grammar
from pegwatch.voice.hearing.search import likely_calls, plain_reading
from pegwatch.voice.hearing.spectra import bands_of, features, speech_span
from pegwatch.voice.samples import Signal

# In log probability, chosen on the benchmark's tuning voices.
SLACK, MOST_SLACK = 1.0, 25.0  # by which a call may fit worse than the plain reading: for each letter, and in all
STRICT = 2  # letters that earn no slack, since so much talk is nearly "hit" or "miss"
SURE = 2.0  # by which a call must beat the next call, or else it is asked about


def recognise(signal: Signal, calls: Grammar) -> tuple[str, ...]:
    """The call's line; or two, the likelier first, if it is in doubt; or none for talk, noise and silence."""
    bands = bands_of(signal)
    if (span := speech_span(bands)) is None:
        return ()
    spelling = net.shipped().spell(features(bands[span]))
    _, plain = plain_reading(spelling)
    found = likely_calls(spelling, calls, plain - MOST_SLACK, SURE)
    if not found or plain - found[0].score > SLACK * (found[0].letters - STRICT):
        return ()
    return tuple(each.line for each in found[:2])

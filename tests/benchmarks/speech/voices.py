"""Synthetic players: what they say, and in which voices."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from pegwatch.board import NATO, Seat
from pegwatch.rules import WEAPON_OPTIONS, classic, gijoe
from pegwatch.shelf.cards import load_card

EDITIONS = {"classic": classic(), "gijoe": gijoe(load_card("polar-ice-cap")).with_options(WEAPON_OPTIONS)}

# Kokoro's names begin with the speaker's own language: American, British, Hindi, Spanish (e), French, Italian.
VOICES = {
    "tuning": "flite:kal16 kokoro:bm_george kokoro:am_michael kokoro:bf_emma kokoro:hf_alpha kokoro:em_alex",
    "unseen": "piper:en_GB-cori-high festival:ked_diphone kokoro:am_puck kokoro:bm_lewis kokoro:bf_isabella "
    "kokoro:hm_omega kokoro:ff_siwis kokoro:im_nicola",
}
KINDS = {"NATO shot": 17, "letter shot": 7, "weapon": 4, "answer": 8, "command": 2}  # for each voice
_TALK = Path(__file__).with_name("talk.txt").read_text(encoding="utf-8").splitlines()
TALK = {"tuning": _TALK[100:], "unseen": _TALK[:100]}


class Saying(NamedTuple):
    voice: str
    kind: str
    edition: str
    text: str
    line: str | None  # what it means, as it would be typed


def sayings(which):
    voices = VOICES[which].split()
    for index, voice in enumerate(voices):
        rng = Random(voice)
        for kind, count in KINDS.items():
            yield from (Saying(voice, kind, *call(kind, rng)) for _ in range(count))
        for text in TALK[which][index :: len(voices)]:
            yield Saying(voice, "talk", rng.choice(list(EDITIONS)), text, None)


def call(kind, rng):
    name = "gijoe" if kind == "weapon" else rng.choice(list(EDITIONS))
    hole, vessel = (
        rng.choice(EDITIONS[name].board.holes),
        rng.choice(EDITIONS[name].pieces[rng.choice(list(Seat))]).name,
    )
    said = f"{NATO[hole[0]]} {hole[1:]}"
    ways = {
        "NATO shot": [(f"{said}.", hole)],
        "letter shot": [(f"{hole[0]} {hole[1:]}.", hole)],
        "weapon": [
            (f"Big bomb on {said}.", f"bomb {hole}"),
            (f"Ultimate weapon on column {NATO[hole[0]]}.", f"column {hole[0]}"),
            (f"Seeker missile on the {vessel}.", f"seeker {vessel}"),
        ],
        "answer": [("Hit!", "hit"), ("Miss.", "miss"), (f"You sank my {vessel}!", f"destroyed {vessel}")],
        "command": [("Undo.", "undo"), ("Say again?", "again")],
    }
    return name, *rng.choice(ways[kind])

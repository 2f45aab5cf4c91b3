"""What the training voices say: calls, and enough other English that the net writes any word as it sounds."""

import difflib
import json
import re
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random

from pegwatch.board import NATO
from pegwatch.rules import WEAPON_OPTIONS, classic, gijoe
from pegwatch.shelf.cards import load_card
from pegwatch.voice.hearing.grammar import Grammar, grammar
from pegwatch.voice.hub import fetch
from pegwatch.voice.words import number_word

WHISPER = "openai/whisper-tiny"
REPLIES = ("yes", "no", "stop", "not yet", "let it go")
WORDS = 12_000  # the commonest that are used
_RHYMING = "BCDEGAHJK"  # the letters that are hardest to tell apart


def phrase(rng: Random, calls: float) -> str:
    """`calls` is the share of phrases that are calls."""
    return (_call(rng) if rng.random() < calls else _talk(rng)) + rng.choice("...!!?")


def _call(rng: Random) -> str:
    letter = rng.choice(list(NATO)[: 13 if rng.random() < 0.93 else 26])
    number = rng.choice(["", "", "", "", ","]) + " " + number_word(rng.randint(1, rng.choice([10, 16, 16, 20])))
    ways = {
        NATO[letter].lower() + number: 27,
        rng.choice([letter, letter, rng.choice(_RHYMING)]) + number: 30,
        rng.choice(["hit", "miss"]): 8,
        rng.choice([*REPLIES, "undo", "undo", "say again"]): 4,
        _any_call(rng): 31,
    }
    return rng.choices(list(ways), list(ways.values()))[0]


def _any_call(rng: Random) -> str:
    calls = rng.choice(_grammars())
    (pattern,) = rng.choices(calls, [1 if len(pattern) < 5 else 3 / len(pattern) ** 1.5 for pattern in calls])
    said = (rng.choices(slot, [choice.weight**0.3 for choice in slot])[0].said for slot in pattern)
    return " ".join(filter(None, said))


def _talk(rng: Random) -> str:
    """No sentences, only words: common ones, the game's own, and those that are nearly the game's."""
    common, weights = _english()
    words = rng.choices(common, cum_weights=weights, k=rng.choice([1, 1, 2, 2, 3, 4, 5, 6]))
    if rng.random() < 0.4:
        word = rng.choice([*_any_call(rng).split(), "hit", "miss"])
        words[rng.randrange(len(words))] = rng.choice(_near(word)) if len(words) == 1 or rng.random() < 0.5 else word
    return " ".join(word if word != "a" or at + 1 < len(words) else "uh" for at, word in enumerate(words))


@cache
def _near(word: str) -> list[str]:
    return [each for each in difflib.get_close_matches(word, _english()[0], 30, 0.5) if each != word] or ["well"]


@cache
def _english() -> tuple[list[str], list[float]]:
    """Whisper's tokens come in order of frequency, and those that stand after a space are words or their openings."""
    file = Path(fetch(WHISPER, ["tokenizer.json"], "Whisper")) / "tokenizer.json"
    tokens = json.loads(file.read_text(encoding="utf-8"))["model"]["vocab"]
    pronounceable = re.compile("Ġ(?=.*[aeiouy])[a-z]{2,}")
    words = ["a", "I", *(token[1:] for token in sorted(tokens, key=tokens.get) if pronounceable.fullmatch(token))]
    return words[:WORDS], list(accumulate((rank + 20) ** -0.9 for rank in range(WORDS)))


@cache
def _grammars() -> tuple[Grammar, ...]:
    armed = gijoe(load_card("polar-ice-cap")).with_options(WEAPON_OPTIONS)
    return grammar(classic(), REPLIES, seats=True), grammar(armed), grammar(armed)

"""How the recogniser writes what it hears: in small letters and spaces, with no letter doubled.

A capital stands for a letter that is said by its name. Spelled out, "ee" would lie hidden in "bee", "dee" and "eleven".
"""

import re
from string import ascii_letters
from unicodedata import normalize

from pegwatch.voice.words import number_word

SIGNS = "_ " + ascii_letters  # the net's outputs; the first is the blank, which stands for no new letter
_LARGEST = 39  # a larger number is read digit by digit


def spelled(text: str) -> str:
    """`Bomb B 3!` gives `bomb B thre`. Other alphabets are left out."""
    plain = normalize("NFKD", text).encode("ascii", "ignore").decode().replace("'", "")
    words = (_said(word) for word in re.findall("[A-Za-z]+|[0-9]{1,2}", plain))
    return re.sub(r"(.)\1+", r"\1", " ".join(words))


def _said(word: str) -> str:
    if not word.isdigit():
        return word if len(word) == 1 else word.lower()
    if 0 < int(word) <= _LARGEST:
        return number_word(int(word))
    return " ".join(number_word(int(digit)) if int(digit) else "oh" for digit in word)

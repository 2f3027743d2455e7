"""The only outcomes of reading a text are the cases that were written, and an error."""

import os
import random
import subprocess

import pytest
from writers import random_text

TEXTS = 4000


def read_all(texts):
    printed = subprocess.run([os.environ["PRINT_CASES"]], check=True, stdout=subprocess.PIPE,
                             input="".join(text + "\0" for text in texts).encode()).stdout
    return printed.decode(errors="replace").split("\0")[:-1]


def outcomes(seed, damage):
    dice = random.Random(seed)
    samples = [random_text(dice, damage) for _ in range(TEXTS)]
    results = read_all(text for text, _, _ in samples)
    for (text, grids, may_be_refused), result in zip(samples, results, strict=True):
        written = ["/".join("".join(map(str, row)) for row in grid) for grid in grids]
        yield text, result.split() == written, result.partition("error: ")[2], may_be_refused


def test_whole_texts_are_read():
    for text, is_right, error, may_be_refused in outcomes(1, damage=0):
        assert is_right or (error and may_be_refused), f"{error}\n{text}"


@pytest.mark.parametrize("damage", [1, 2])
def test_damaged_texts_are_never_misread(damage):
    refused = 0
    for text, is_right, error, _ in outcomes(damage, damage):
        assert is_right or error, text
        refused += bool(error)
    assert refused > TEXTS / 2


def test_whole_rows_are_read_like_single_bytes():
    """The fast paths take only what has arrived, so the two share little but the parser."""
    dice = random.Random(3)
    texts = []
    for _ in range(TEXTS // 8):
        text = random_text(dice, 0, sizes=(8, 9, 16, 17, 33, 65))[0]
        at = dice.randrange(len(text))
        texts += [text, text[:at] + dice.choice("012#. ,]\n") + text[at + 1:]]
    results = read_all(text for text in texts for _ in range(2))
    for text, dripped, whole in zip(texts, results[::2], results[1::2], strict=True):
        assert dripped == whole, text

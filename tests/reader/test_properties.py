"""The only outcomes of reading a text are the cases that were written, and an error."""

import os
import random
import subprocess

import pytest
from writers import random_text

TEXTS = 4000


def outcomes(seed, damage):
    dice = random.Random(seed)
    samples = [random_text(dice, damage) for _ in range(TEXTS)]
    printed = subprocess.run([os.environ["PRINT_CASES"]], check=True, stdout=subprocess.PIPE,
                             input="".join(text + "\0" for text, _, _ in samples).encode()).stdout
    results = printed.decode(errors="replace").split("\0")[:-1]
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

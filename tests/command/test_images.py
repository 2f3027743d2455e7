import random

import pytest
from harness import cells_in, output, png, refusal


def test_pbm_details():
    assert cells_in(b"P1 4 1\n1 1 0 1 # and a comment", "--ones=light") == 3
    assert "text follows" in refusal("shapes", stdin=b"P1 4 1\n1 1 0 1 and then anything")
    assert cells_in(b"P4\n8 2\n\n ") == 3
    assert cells_in(b"P4 # comment\n3 2\n\xff\x9f") == 4


@pytest.mark.parametrize("depth, colour_type, dark, light, extra", [
    (8, 0, [127], [128], {}),
    (8, 0, [127], [128], {"gAMA": (100000).to_bytes(4, "big")}),
    (8, 0, [1], [0], {"tRNS": b"\0\0"}),
    (16, 0, [127, 255], [128, 0], {}),
    (16, 0, [0, 1], [0, 0], {"tRNS": b"\0\0"}),
    (8, 2, [0, 217, 0], [0, 218, 0], {}),
    (8, 2, [0, 0, 1], [0, 0, 0], {"tRNS": bytes(6)}),
    (8, 3, [1], [0], {"PLTE": bytes(6), "tRNS": b"\x7f\x80"}),
    (8, 4, [0, 128], [0, 127], {}),
    (8, 6, [255, 0, 0, 182], [255, 0, 0, 181], {}),
    (16, 6, [0] * 6 + [128, 0], [0] * 6 + [127, 255], {}),
])
def test_dark_is_under_half_over_white(depth, colour_type, dark, light, extra):
    assert cells_in(png(3, 1, depth, colour_type, bytes([0, *dark, *light, *dark]), **extra), "--ones=dark") == 2


def test_damaged_png():
    whole = png(2, 1, 8, 0, b"\0\0\0")
    assert "damaged" in refusal("shapes", stdin=whole[:-20] + b"?" + whole[-19:])
    assert "damaged" in refusal("shapes", stdin=png(2, 2, 8, 0, b"\0\0\0"))
    assert "palette" in refusal("shapes", stdin=png(2, 1, 8, 3, b"\0\0\5", PLTE=bytes(6)))
    assert "damaged" in refusal("shapes", stdin=png(2, 1, 8, 0, bytes(6)))


def image(rows, colour_type, depth=8, interlace=0, **extra):
    """From rows of pixels, each a tuple of samples."""
    passes = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
    data = b""
    for top, left, down, across in passes if interlace else [(0, 0, 1, 1)]:
        for row in rows[top::down] if left < len(rows[0]) else []:
            bits = "".join(f"{sample:0{depth}b}" for pixel in row[left::across] for sample in pixel)
            bits += "1" * (-len(bits) % 8)
            data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")
    return png(len(rows[0]), len(rows), depth, colour_type, data, interlace=interlace, **extra)


@pytest.mark.parametrize("interlace", [0, 1])
@pytest.mark.parametrize("colour_type, depth, zeros, ones, options, extra", [
    (0, 8, [(0,)], [(1,)], [], {}), (0, 2, [(0,)], [(1,)], [], {}), (0, 16, [(0,)], [(1,)], [], {}),
    (0, 1, [(1,)], [(0,)], [], {}), (0, 8, [(128,), (255,)], [(0,), (1,), (127,)], [], {}),
    (2, 8, [(200,) * 3, (255,) * 3], [(0,) * 3, (9,) * 3], [], {}),
    (2, 8, [(255, 255, 0)], [(0, 0, 255)], [], {}),
    (6, 8, [(0, 0, 0, 0), (9, 99, 9, 127)], [(0, 0, 0, 255), (255,) * 4, (200, 9, 9, 128)], [], {}),
    (4, 16, [(0, 32767)], [(65535, 32768), (1, 65535)], [], {}),
    (3, 4, [(0,)], [(1,), (2,)], [], {"PLTE": bytes(range(240, 249)), "tRNS": b"\0"}),
    (0, 4, [(3,)], [(0,), (15,)], [], {"tRNS": b"\xff\xf3"}),
    (0, 8, [(0,), (127,)], [(128,)], ["--ones=light"], {}),
    (4, 8, [(255, 0), (0, 255)], [(255, 255)], ["--ones=light"], {}),
    (4, 8, [(0, 0)], [(255, 255)], ["--ones=opaque"], {}),
    (0, 16, [(0,)], [(1,), (2,), (300,)], ["--background=black"], {}),
    (0, 2, [(3,)], [(2,), (0,)], ["--background=white"], {}),
    (2, 16, [(65535, 0, 65535)], [(65534, 0, 65535), (0, 0, 0)], ["--background=#ff00FF"], {}),
])
def test_which_pixels_are_one(colour_type, depth, zeros, ones, options, extra, interlace):
    """The rule may become clear only late, so the first rows have one value."""
    dice = random.Random(depth)
    for first in 0, 1:
        grid = [[first] * 21 for _ in range(9)] + [[dice.randrange(2) for _ in range(21)] for _ in range(4)]
        rows = [[dice.choice((zeros, ones)[cell][:1 + y]) for cell in row] for y, row in enumerate(grid)]
        found = output("shapes", "--json", "--of=1", *options,
                       stdin=image(rows, colour_type, depth, interlace, **extra))
        assert found == output("shapes", "--json", stdin=str(grid))


def test_dark_is_refused_where_it_is_not_meant(tmp_path):
    assert "all are dark" in refusal("shapes", stdin=image([[(0,), (2,)]], 0))
    assert "all are light" in refusal("shapes", stdin=image([[(200,), (255,)]], 0))
    assert "more than two colours" in refusal("shapes", stdin=image([[(0, 0, 0), (9, 0, 0), (255,) * 3]], 2))
    nine, eight = (image([[(0,)] * dark + [(255,)] * (10 - dark)], 0) for dark in (9, 8))
    assert "--ones" in refusal("shapes", stdin=nine) and "--ones" in refusal("solve", stdin=eight + nine)
    assert (cells_in(eight), cells_in(nine, "--of=1"), output("solve", stdin=nine + eight)) == (8, 9, "0\n")


def test_what_the_format_allows_and_forbids():
    pixels = (3, 1, 8, 0, b"\0\0\xff\0")
    assert cells_in(png(*pixels, spare=b"spare")) == cells_in(png(*pixels, zzZz=bytes(9 << 20))) == 2
    assert cells_in(png(*pixels, after={"tEXt": b"a\0b"}) + b"\r\n") == 2
    assert "critical" in refusal("shapes", stdin=png(*pixels, after={"ZZZZ": b""}))
    assert "animation" in refusal("shapes", stdin=png(*pixels, acTL=bytes(8)))
    assert "after an image" in refusal("shapes", stdin=png(*pixels) + b"x")
    assert "second grid" in refusal("shapes", stdin=png(*pixels) + b"\nP1 1 1 1")


@pytest.mark.parametrize("options, cause", [
    (["--ones=grey"], "dark, light or opaque"), (["--background=#12345"], "#rrggbb"),
    (["--ones=dark", "--background=black"], "together")])
def test_bad_options(options, cause):
    assert cause in refusal("shapes", *options)

"""What the four functions return, against the model."""

import copy
import pickle
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import jogak
import model
from model import RULES, noise

every_rule = pytest.mark.parametrize("rules", RULES, ids=str)
SIZES = [(1, 1), (1, 70), (70, 1), (13, 64), (31, 65), (40, 130)]


def masks():
    return [noise(seed, size, share) for seed, size in enumerate(SIZES) for share in (0.2, 0.55)]


def extents(records):
    return [record[:7] for record in records.tolist()]


@pytest.mark.parametrize("connectivity", [4, 8])
def test_label_is_scipys(connectivity):
    for mask in [*masks(), np.ones((5, 5), bool), np.zeros((5, 5), bool), noise(0, (1100, 1000), 0.55)]:
        expected, expected_count = model.label(mask, connectivity)
        labels, count = jogak.label(mask, connectivity=connectivity, threads=2)
        assert type(count) is int and count == expected_count
        assert labels.dtype == expected.dtype and np.array_equal(labels, expected)


@every_rule
def test_census(rules):
    for mask in masks():
        census = jogak.shapes(mask, **rules)
        forms = [model.form(shape.mask, rules["symmetry"]) for shape in census]
        assert list(zip(forms, census.shapes["count"])) == model.census(mask, **rules).most_common()

        regions = model.regions(mask, rules["connectivity"])
        ranks = census.regions["shape"].tolist()
        assert extents(census.regions) == [extent for extent, _ in regions]
        assert [forms[rank] for rank in ranks] == [model.form(cut, rules["symmetry"]) for _, cut in regions]
        for rank, shape in enumerate(census):
            extent, cut = regions[ranks.index(rank)]
            assert (*shape.first, *shape.box, shape.cells) == extent
            assert shape.count == ranks.count(rank)
            assert shape.mask.dtype == bool and np.array_equal(shape.mask, cut)


@every_rule
def test_keys_are_equal_when_shapes_are(rules):
    keys = {}
    for mask in masks():
        for shape in jogak.shapes(mask, **rules):
            form = model.form(shape.mask, rules["symmetry"])
            assert keys.setdefault(form, shape.key) == shape.key
            assert model.form(jogak.mask_of(shape.key), rules["symmetry"]) == form


@pytest.mark.parametrize("key", ["", "no key", "\N{HANGUL SYLLABLE JO}", "1\0"])
def test_other_text_is_no_key(key):
    with pytest.raises(ValueError):
        jogak.mask_of(key)


@every_rule
def test_solve_and_match(rules):
    for seed, size in enumerate(SIZES):
        board, table = noise(seed, size, 0.7), noise(seed + 100, (25, 30), 0.3)
        found = jogak.match(board, table, **rules)
        assert jogak.solve(board, table, **rules) == found.filled == model.answer(board, table, **rules)
        assert found.placements["cells"].sum() == found.filled

        holes, pieces = (model.regions(grid, rules["connectivity"]) for grid in (~board, table))
        assert extents(found.holes) == [extent for extent, _ in holes]
        assert extents(found.pieces) == [extent for extent, _ in pieces]
        for move in found.placements:
            (hole_extent, hole), (piece_extent, piece) = holes[move["hole"]], pieces[move["piece"]]
            assert np.array_equal(model.moved(piece, move["turns"], move["flipped"]), hole)
            assert (move["hole_row"], move["hole_column"]) == hole_extent[:2]
            assert (move["piece_row"], move["piece_column"]) == piece_extent[:2]
        for records, own, other in (found.holes, "hole", "piece"), (found.pieces, "piece", "hole"):
            partners = np.full(len(records), -1)
            partners[found.placements[own]] = found.placements[other]
            assert np.array_equal(records["partner"], partners)


def test_a_census_is_a_sequence():
    census = jogak.shapes(noise(1))
    listed = list(census)
    assert len(set(listed)) == len(census) > 5
    assert (census[-1], census[np.int64(2)], census[1:6:2]) == (listed[-1], listed[2], listed[1:6:2])
    assert census.index(listed[3]) == 3
    with pytest.raises(IndexError, match="census index"):
        census[len(census)]
    with pytest.raises(TypeError, match="integers or slices"):
        census["count"]
    with pytest.raises(ValueError, match="read-only"):
        copy.deepcopy(census).shapes.sort(order="cells")


def test_results_outlive_their_grids_and_later_calls_and_can_be_pickled():
    def contents(census, found):
        records = census.regions, found.holes, found.pieces, found.placements
        pictures = census._repr_svg_(), found._repr_svg_()
        return model.described(census), found.filled, pictures, [r.tolist() for r in records]

    board, table = noise(1, share=0.7), noise(2)
    results = jogak.shapes(table), jogak.match(board, table)
    before = contents(*results)
    board[:] = table[:] = noise(3)
    jogak.shapes(table)
    jogak.match(board, table)
    assert contents(*results) == before
    assert contents(*pickle.loads(pickle.dumps(results))) == before


def test_a_million_regions_are_not_a_million_objects():
    dots = np.zeros((2000, 2000), bool)
    dots[::2, ::2] = True
    before = sys.getallocatedblocks()
    census, found = jogak.shapes(dots), jogak.match(~dots, dots)
    assert census[0].count == len(census.regions) == len(found.placements) == 1_000_000
    assert sys.getallocatedblocks() - before < 1000


def text_in(picture):
    return " ".join(" ".join(ElementTree.fromstring(picture).itertext()).split())


def test_pictures_say_what_was_found():
    board, table = noise(1, share=0.7), noise(2)
    assert f"Filled: {model.answer(board, table)} cells" in text_in(jogak.match(board, table)._repr_svg_())
    census = jogak.shapes(table)
    assert f"{len(census)} distinct shapes" in text_in(census._repr_svg_())


def test_pictures_are_bounded():
    for side in 512, 1000:
        mask = noise(1, (side, side), 0.6)
        assert jogak.match(mask, mask)._repr_svg_() is None
    combs = np.zeros((200, 20, 202), bool)
    combs[:, :, :200:2] = combs[0, :, :200] = True
    combs[:, np.arange(20), 2 * np.arange(20) + 1] = True
    for mask in noise(1, (500, 500)), combs.reshape(200, -1):
        picture = jogak.shapes(mask)._repr_svg_()
        assert len(picture) <= 2_000_000 and "most frequent" in text_in(picture)


def test_shapes_of_two_grids_are_equal_wherever_they_lie():
    mask = np.random.default_rng(5).random((40, 40)) < 0.3
    here, there = jogak.shapes(mask), jogak.shapes(np.pad(np.rot90(np.tile(np.pad(mask, 1), 2)), 3))
    assert set(here) == set(there) and all(shape in there for shape in here)
    assert here[0] != here[1] and here[0].count != there[0].count
    assert here[3]._repr_svg_().startswith("<svg")

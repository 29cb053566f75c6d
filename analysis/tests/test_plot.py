import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from nimsweep import _plot
from nimsweep._read.atlas import read_atlas


@pytest.fixture
def labels(analyze, tmp_path):
    """The texts in the picture that `plot` draws."""

    def draw(*arguments):
        outcome = analyze("plot", *arguments, "-o", tmp_path / "picture.svg")
        assert outcome.status == 0, outcome.err
        # Matplotlib draws letters as paths, with the text beside them in a comment.
        return " | ".join(re.findall(r"<!-- (.*) -->", (tmp_path / "picture.svg").read_text()))

    return draw


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("1a", ["Sticks, n", "Games won (%)", "W₂, mean of 10", "nₛ = 60"]),
        ("2b", ["Stabilization point, nₛ", "R² = 0.938"]),
        ("3a", ["Least P₁ − P₂", "n = 4, R² = 0.96", "n = 20"]),
        ("4cd", ["Games won, W₁", "Games won, W₂", "nₛ = (66, 10)", "on the diagonal: 39"]),
    ],
)
def test_each_experiment_gets_the_papers_picture(figure, labels, name, expected):
    drawn = labels(figure(name))
    assert [label for label in expected if label not in drawn] == []


def test_three_piles_get_slices_and_the_diagonal(sweep, labels):
    drawn = labels(sweep("exact --moves 1,2,3 --piles 3 --n 1:20 --p1 0.9 --p2 0.8"))
    assert "n₃ = 20" in drawn
    assert "The diagonal  ·  not settled" in drawn


def test_options_choose_the_pair_the_rule_and_the_kind(figure, labels):
    assert "nₛ = 68" in labels(figure("2a"), "--p1", "0.9", "--p2", "0.8", "--method", "window")
    assert "Least P₁ − P₂" in labels(figure("3a"), "--p1", "0.9", "--kind", "advantage")


def test_single_cells_are_drawn_against_the_number_of_piles(sweep, labels):
    command = "simulate --moves 1,2,3 --n 20 --p1 0.9 --p2 0.8 --games 1000 --piles"
    drawn = labels(*(sweep(f"{command} {piles}") for piles in (2, 16)))
    assert "Piles" in drawn
    assert drawn.count("{1,2,3}, n = 20") == 1


def test_the_atlas_puts_each_set_at_its_moves(printed, text_file, labels):
    path = text_file(printed("atlas --largest 5 --format csv"))
    assert "Slowest convergence" in labels(path)
    verdicts = _plot.atlas(read_atlas(path, path.read_text())).axes[0].collections[0].get_array()
    exact, holds, odd, cycles, none = 0, 1, 3, 4, -1
    np.testing.assert_array_equal(
        verdicts.filled(none), [[exact, none, none], [holds, holds, none], [cycles, odd, exact]]
    )


def test_an_atlas_of_other_sets_is_refused(printed, text_file, analyze, tmp_path):
    path = text_file(printed("atlas --largest 4 --size 2 --format csv"))
    assert analyze("plot", path, "-o", tmp_path / "a.png").is_refusal("sets {1,x,y}")


@pytest.mark.parametrize("name", ["$5_$10.csv", "a$_$b \\$.csv", "<&--\x1b\udcff.csv"])
def test_any_file_name_is_drawn_as_text(text_file, analyze, tmp_path, monkeypatch, name):
    rows = "".join(f"{n},50\n" for n in range(30))
    text_file("n,percent\n" + rows, name)
    monkeypatch.chdir(tmp_path)
    assert analyze("plot", name, "--games", "1e6", "-o", "a.svg").status == 0
    ElementTree.parse("a.svg")
    assert ".csv" in Path("a.svg").read_text()


@pytest.mark.parametrize("sizes", ["1:8", "1:30,50", "1:5 --piles 2", "1:5 --piles 3"])
def test_a_result_with_no_point_to_find_still_gets_its_picture(sweep, labels, sizes):
    assert "Games won" in labels(sweep(f"exact --moves 1,2,3 --n {sizes} --p1 0.9 --p2 0.8"))


def test_an_atlas_is_blank_where_it_has_no_evidence(printed, text_file, labels):
    assert "Verdict" in labels(text_file(printed("atlas --largest 5 --p1 1 --p2 1 --format csv")))
    text = (
        "moves,cycle,eq3_error,better_player_wins,equal_players_even\n"
        "1 2 3,1,0.1,true,\n1 2 4,1,0.1,,false\n1 3 4,1,0.1,true,true\n"
    )
    verdicts = _plot.atlas(read_atlas(Path("a"), text)).axes[0].collections[0].get_array()
    np.testing.assert_array_equal(verdicts.filled(-1), [[-1, -1], [2, 1]])


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("PDF", b"%PDF")])
def test_the_ending_chooses_the_format(figure, analyze, tmp_path, ending, start):
    assert analyze("plot", figure("1a"), "-o", tmp_path / f"a.{ending}") == (0, "", "")
    assert (tmp_path / f"a.{ending}").read_bytes().startswith(start)


def test_what_cannot_be_drawn_is_refused_and_nothing_is_written(figure, analyze, tmp_path):
    result = shutil.copy(figure("1a"), tmp_path)
    picture = tmp_path / "a.png"
    assert analyze("plot", result, "-o", result).is_refusal("must end in .png")
    assert analyze("plot", result, "-o", tmp_path / "no/a.png").is_refusal("no folder")
    assert analyze("plot", result, "-o", picture, "--kind", "surfaces").is_refusal("two or more")
    assert analyze("plot", result, result, "-o", picture).is_refusal("one cell each")
    assert [path.name for path in tmp_path.iterdir()] == ["result.h5"]

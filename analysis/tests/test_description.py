"""Whatever sets two experiments apart is named, and keeps them apart."""

import shutil

import h5py
import pytest

import nimsweep
from nimsweep import _description
from nimsweep._report.paper import figure_of

VARIATIONS = [
    ({"misere": "true"}, "{1,2,3}, misère"),
    ({"mistake": "smallest;random"}, "mistake: smallest (Player 1) and random (Player 2)"),
    ({"best": "random"}, "best: random"),
    ({"lost": "largest;smallest"}, "lost: largest (Player 1) and smallest (Player 2)"),
    ({"exploit": "2"}, "Player 2 exploits"),
    ({"game": "kayles"}, "Kayles"),
    ({"game": "0.137"}, "Octal game 0.137"),
]


@pytest.mark.parametrize(("attributes", "words"), VARIATIONS)
def test_a_variation_is_labelled_compared_and_not_the_papers(figure, tmp_path, attributes, words):
    path = shutil.copy(figure("1a"), tmp_path)
    with h5py.File(path, "r+") as file:
        file.attrs.update(attributes, format_version=2)
        if "game" in attributes:
            del file.attrs["moves"]
    usual, varied = nimsweep.open(figure("1a")), nimsweep.open(path)
    assert (figure_of(usual), figure_of(varied)) == ("1A", None)
    assert words in " ".join(_description.title(varied))
    with pytest.warns(nimsweep.AnalysisWarning, match=f"differ in {next(iter(attributes))}"):
        nimsweep.compare(usual, varied)

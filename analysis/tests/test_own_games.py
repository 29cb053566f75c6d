"""Games from a function, and from a graph file."""

import pickle

import pytest
import xarray as xr

import nimsweep
from nimsweep import InputError, Match

ABILITIES = {"p1": 0.9, "p2": 0.8}


def take_up_to_three(word):
    return [word[:-count] for count in (1, 2, 3) if count <= len(word)]


@pytest.fixture
def words():
    return Match.from_function(take_up_to_three, ["a" * 9, "", "a" * 4], mistake="losing")


def test_a_function_plays_as_the_game_that_it_copies(words):
    theirs = nimsweep.exact(Match([1, 2, 3], mistake="losing"), n=[0, 4, 9], **ABILITIES)
    ours = nimsweep.exact(words, **ABILITIES)["w1"].squeeze()
    assert ours.values == pytest.approx(theirs["w1"].sel(n1=[9, 0, 4]).squeeze().values)
    assert words.start(2) == "aaaa"
    assert [(move.after, move.wins) for move in words.turn("aa")] == [("a", False), ("", True)]


def test_the_written_graph_is_the_same_game(words, tmp_path, sweep):
    words.write_graph(tmp_path / "words.csv")
    assert Match(graph=tmp_path / "words.csv", mistake="losing") == words
    options = "--mistake losing --n 0:2 --p1 0.9 --p2 0.8 --games 500"
    with nimsweep.open(sweep(f"simulate --graph {tmp_path / 'words.csv'} {options}")) as theirs:
        xr.testing.assert_equal(nimsweep.simulate(words, **ABILITIES, games=500), theirs)


def test_its_positions_survive_pickling_and_new_terms(words):
    copy = pickle.loads(pickle.dumps(words.replace(misere=True)))
    assert [(move.after, move.wins) for move in copy.turn("aa")] == [("a", True), ("", False)]
    assert copy.replace(misere=False) == words


@pytest.mark.parametrize(
    ("options", "starts", "message"),
    [
        (lambda word: [word[::-1]], ["no"], "cycle.*: 'no' -> 'on' -> 'no'"),
        (lambda _: [[1]], [0], r"hashable.*\[1\] is not"),
        (lambda _: None, [5], r"options\(5\) gave None"),
        (take_up_to_three, ["a", "a"], "starts has 'a' twice"),
        (take_up_to_three, "aaa", "a list of positions"),
        (take_up_to_three, [], "at least one"),
    ],
)
def test_a_bad_function_is_refused(options, starts, message):
    with pytest.raises(InputError, match=message):
        Match.from_function(options, starts)


def test_a_size_is_not_mistaken_for_a_start(words):
    with pytest.raises(InputError, match="starts from 0 to 2"):
        nimsweep.exact(words, n=9, **ABILITIES)
    with pytest.raises(InputError, match="no start leads"):
        words.turn("b")

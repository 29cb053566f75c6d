"""The package on the measurements of the paper's authors."""

import pandas as pd
import pytest

import nimsweep


@pytest.mark.parametrize(("method", "expected"), [("tail", 59), ("window", 78)])
def test_their_bracket_list_gives_the_known_points(published, analyze, method, expected):
    path = published / "bracket-list-1-2-3.txt"
    outcome = analyze("stabilization", path, "--method", method, "--format", "csv")
    assert outcome.table.loc[0, ["p1", "p2", "n1"]].tolist() == [0.9, 0.8, expected]
    assert "--games" in outcome.err


def test_every_one_of_their_curves_is_analysed_even_the_short_one(published, analyze):
    path = published / "one-pile-1-2-3.csv"
    assert len(analyze("stabilization", path, "--games", "1e5", "--format", "csv").table) == 45


def test_their_points_give_the_printed_fit(published):
    points = pd.read_csv(published / "stabilization-1-3-4.csv")
    assert round(nimsweep.quadratic_fit(points, "n_s", ["p1", "p2"]).r_squared, 3) == 0.911


def test_their_least_differences_are_within_a_point_of_ours(published, figure):
    theirs = pd.read_csv(published / "least-difference-1-2-3-n4.csv")
    ours = nimsweep.advantage(nimsweep.open(figure("3a")).sel(n1=4)).dropna()
    assert ours["p1"].tolist() == theirs["p1"].tolist()
    assert ours["difference"].values == pytest.approx(theirs["difference"].values, abs=0.0101)
    assert round(nimsweep.quadratic_fit(theirs, "difference", ["p1"]).r_squared, 3) == 0.946


def test_noise_pushes_their_two_pile_point_to_the_far_edge(published, analyze):
    path = published / "two-piles-1-2-3.csv"
    outcome = analyze("stabilization", path, "--games", "1e4", "--format", "csv")
    assert outcome.table.loc[0, ["n1", "n2"]].min() > 90
    assert "noise decides" in outcome.err


@pytest.mark.parametrize(
    ("name", "games", "experiment", "cells"),
    [("one-pile-1-2-3.csv", 1e5, "2a", 13_383), ("two-piles-1-2-3.csv", 1e4, "4cd", 10_000)],
)
def test_their_data_fits_the_exact_values(published, figure, name, games, experiment, cells):
    theirs = nimsweep.open(published / name, games=games)
    comparison = nimsweep.compare(theirs, nimsweep.open(figure(experiment)))
    assert comparison.cells == cells
    assert comparison.mean_z2 == pytest.approx(1, abs=0.05)

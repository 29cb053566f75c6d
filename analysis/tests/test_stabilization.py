import itertools

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from scipy.ndimage import gaussian_filter

import nimsweep

METHODS = ("tail", "window", "band")


def point(result, **options):
    """The only row of the table."""
    if not isinstance(result, xr.Dataset):
        result = nimsweep.open(result)
    (row,) = nimsweep.stabilization(result, **options).itertuples()
    return row


def made_of(percent, **attributes):
    """A result with these values, for one ability pair and sizes from 1."""
    sizes = {f"n{pile + 1}": np.arange(1, size + 1) for pile, size in enumerate(percent.shape)}
    w1 = xr.DataArray(percent / 100, sizes).expand_dims(p1=[0.5], p2=[0.5])
    return xr.Dataset({"w1": w1}, attrs={"engine": "exact", **attributes})


@pytest.mark.parametrize(
    ("name", "tail", "window"), [("1a", 60, 68), ("1b", 78, 83), ("1c", 108, 117), ("1d", 117, 132)]
)
def test_figure_1_stabilizes_at_the_known_points(figure, name, tail, window):
    for method, expected in (("tail", tail), ("window", window)):
        found = point(figure(name), method=method)
        assert (found.n1, found.settled) == (expected, True)


def test_the_level_is_the_moving_average_that_starts_at_the_point(figure):
    curve = nimsweep.open(figure("1a"))["w1"]
    assert point(figure("1a")).percent == pytest.approx(100 * curve.sel(n1=range(60, 70)).mean())


@pytest.mark.parametrize("epsilon", [0.05, 0.5, 3])
def test_the_band_starts_after_the_last_value_outside_it(figure, epsilon):
    curve = 100 * nimsweep.open(figure("1a"))["w1"].squeeze()
    found = point(figure("1a"), method="band", epsilon=epsilon)
    assert found.percent == pytest.approx(900 / 13)
    assert found.n1 == 1 + curve["n1"][abs(curve - 900 / 13) > epsilon].max()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("moves", ["1,3,5", "1,3,10"])
def test_a_curve_that_still_swings_is_not_settled(sweep, moves, method):
    path = sweep(f"exact --moves {moves} --n 1:300 --p1 0.9 --p2 0.8")
    assert not point(path, method=method).settled


def test_a_flat_moving_average_fools_the_rule_and_no_point_leaves_empty_fields(sweep, analyze):
    for moves, row in (("1,3,5", "0.9,0.8,6,50.0,false"), ("1,3,10", "0.9,0.8,,,false")):
        path = sweep(f"exact --moves {moves} --n 1:300 --p1 0.9 --p2 0.8")
        outcome = analyze("stabilization", path, "--format", "csv")
        assert outcome == (0, f"p1,p2,n1,percent,settled\n{row}\n", "")


def test_a_steady_drift_is_not_settled():
    drifting = made_of(40 + 0.02 * np.arange(300))
    assert point(drifting).n1 == 6
    assert not point(drifting).settled
    assert point(drifting, epsilon=1).settled


def test_the_window_and_threshold_move_the_point(figure):
    assert point(figure("1a"), threshold=0.006).n1 > 60 > point(figure("1a"), threshold=0.6).n1
    assert point(figure("1a"), window=6).n1 > 60 > point(figure("1a"), window=12).n1


@pytest.mark.parametrize(("name", "r_squared"), [("2a", "0.896"), ("2b", "0.938")])
def test_figure_2_has_the_known_fit(figure, analyze, name, r_squared):
    assert f"R^2 = {r_squared} over 81 points" in analyze("stabilization", figure(name)).out
    as_csv = analyze("stabilization", figure(name), "--format", "csv")
    assert len(as_csv.table) == 81
    assert f"R^2 = {r_squared}" in as_csv.err


def test_a_quadratic_is_recovered_from_its_values():
    table = pd.DataFrame(itertools.product(range(4), range(3)), columns=["x", "y"])
    table["z"] = 3 - table.x + 2 * table.x * table.y + table.y**2
    fit = nimsweep.quadratic_fit(table, "z", ["x", "y"])
    assert fit.r_squared == pytest.approx(1)
    assert fit(x=10, y=10) == pytest.approx(293)
    with pytest.raises(nimsweep.InputError, match="do not fix a quadratic"):
        nimsweep.quadratic_fit(table[table.y < 2], "z", ["x", "y"])


@pytest.mark.parametrize(("name", "expected"), [("4cd", [66, 10, 39]), ("4ab", [2, 28, 18])])
def test_figure_4_stabilizes_at_the_known_points(figure, analyze, name, expected):
    command = ("stabilization", figure(name), "--format", "csv")
    assert list(analyze(*command).table) == ["p1", "p2", "n1", "n2", "percent", "settled"]
    table = analyze(*command, "--diagonal").table
    assert table.loc[0, ["n1", "n2", "diagonal", "settled"]].tolist() == [*expected, True]


def test_figure_4a_has_two_levels_and_figure_4c_one(figure, analyze, sweep):
    said = analyze("stabilization", figure("4ab")).err
    assert "two levels: about 53.8% where n1 is much the larger, and 54.0% where n2 is" in said
    assert analyze("stabilization", figure("4cd")).err == ""
    game = "--moves 1,2,3 --n 1:60 --p1 0.6,0.7 --p2 0.4 --mistake any-amount --games 2000"
    assert "for 2 of 2" in analyze("stabilization", sweep(f"simulate {game} --moves 1,3,7")).err
    assert "levels" not in analyze("stabilization", sweep(f"simulate {game} --piles 2")).err


@pytest.mark.parametrize("sigma", [0.1, 0.13, 0.7])
@pytest.mark.parametrize("shape", [(12, 15), (10, 11, 10), (6, 6, 6, 6)])
def test_equation_5_matches_a_search_of_every_box(shape, sigma):
    random = np.random.default_rng(len(shape))
    fading = np.exp(-5 * np.indices(shape).sum(axis=0) / sum(shape))
    percent = 50 + fading * random.uniform(-20, 20, shape)
    steepness = np.linalg.norm(np.gradient(gaussian_filter(percent, sigma)), axis=0)
    qualifying = [
        tuple(i + 1 for i in index)
        for index in np.ndindex(shape)
        if np.ptp(steepness[tuple(slice(i, None) for i in index)]) < 1
    ]
    found = point(made_of(percent), sigma=sigma, window=4)
    assert found[3 : 3 + len(shape)] == min(qualifying, key=lambda n: (sum(n), max(n), n))
    assert found.diagonal == min(n[0] for n in qualifying if len(set(n)) == 1)


def test_a_chequered_surface_is_not_settled(sweep):
    assert not point(sweep("exact --moves 1,3,5 --piles 2 --n 1:40 --p1 0.9 --p2 0.8")).settled


def test_a_selection_along_one_pile_is_a_curve(figure):
    surface = nimsweep.open(figure("4cd"))
    found = point(surface.sel(p1=0.9, p2=0.8, n1=50))
    alone = point(made_of(100 * surface["w1"].sel(n1=50).squeeze().values))
    assert (found.n1, found.n2) == (50, alone.n1)


@pytest.mark.parametrize(("name", "method"), [*(("1a", each) for each in METHODS), ("4cd", "tail")])
def test_the_games_that_a_warning_asks_for_are_enough(figure, name, method):
    exact = nimsweep.open(figure(name))

    def drawn(games):
        wins = np.random.default_rng(1).binomial(games, exact["w1"].clip(0, 1))
        return exact.assign(w1=exact["w1"].copy(data=wins / games)).assign_attrs(games=games)

    with pytest.warns(nimsweep.AnalysisWarning, match=r"noise decides.*about [\d,]+ games"):
        needed = point(drawn(10_000), method=method).games_needed
    found, truth = point(drawn(int(needed)), method=method), point(exact, method=method)
    assert found.settled
    size = "diagonal" if name == "4cd" else "n1"
    assert getattr(found, size) == pytest.approx(getattr(truth, size), rel=0.2)


def test_a_point_thrown_by_one_unlucky_value_comes_with_a_warning():
    percent = np.full(300, 70.0)
    percent[[250, 251]] += 0.65
    with pytest.warns(nimsweep.AnalysisWarning, match="noise decides"):
        assert point(made_of(percent, games=100_000)).n1 > 250


def test_the_papers_simulation_settles_near_the_exact_point_without_a_warning(figure):
    found = point(figure("1a", "simulate"))
    assert found.settled
    assert 56 <= found.n1 <= 64


def test_sizes_in_even_steps_are_analysed_with_a_warning(figure):
    with pytest.warns(nimsweep.AnalysisWarning, match="skips sizes of n1"):
        assert point(nimsweep.open(figure("1a")).sel(n1=range(3, 301, 3))).n1 % 3 == 0


@pytest.mark.parametrize(
    ("sizes", "options", "cause"),
    [
        ("1:18", [], "too short for a window of 10: n1 has 18 values and needs 19"),
        ("7", [], "one position"),
        ("1:30,50", [], "unevenly spaced in n1: it goes from 1 to 2, but from 30 to 50"),
        ("1:30", ["--window", "1"], "at least 2"),
        ("1:30", ["--threshold", "nan"], "threshold nan"),
        ("1:30", ["--epsilon", "-1"], "epsilon -1"),
        ("1:30", ["--sigma", "1e9"], "sigma 1000000000"),
        ("1:30", ["--games", "0"], "games 0"),
        ("1:30", ["--method", "best"], "invalid choice"),
        ("1:30", ["--p1", "90"], "did you mean 90%?"),
        ("1:30", ["--p1", "85%"], "the nearest is 0.9"),
        ("1:30", ["--diagonal"], "two or more"),
        ("1:30 --piles 2", ["--method", "band"], "is for curves"),
    ],
)
def test_what_cannot_be_analysed_is_refused_with_the_cause(sweep, analyze, sizes, options, cause):
    path = sweep(f"exact --moves 1,2,3 --n {sizes} --p1 0.9 --p2 0.8")
    assert analyze("stabilization", path, *options).is_refusal(cause)

"""The program against independent solvers, and against the paper's own measurements."""

import numpy as np
import pytest
import xarray as xr
from program import REFERENCE, rows, run


def z_scores(shares, exact, games):
    """For the cells with enough wins and losses to be nearly normal."""
    variance = exact * (1 - exact) / games
    usable = variance * games**2 > 5
    return (shares - exact)[usable] / np.sqrt(variance[usable])


def values_at(path, points):
    with xr.open_dataset(path, engine="h5netcdf") as result:
        where = {name: xr.DataArray(points[name]) for name in result.w1.dims}
        return result.w1.load().sel(where).values


def test_every_policy_option_reaches_the_exact_engine():
    # The unit tests hold the engines to every row; this takes one for each policy.
    table = rows((REFERENCE / "exact.csv").read_text())
    cases = {(r["best"], r["lost"], r["mistake"]): r for r in table if r["n"] == "17 5"}
    assert len(cases) == 20
    for (best, lost, mistake), case in cases.items():
        line = (
            f"exact --moves 1,3,4 --moves 1,4,5 --n 17 --n 5 --p1 {case['p1']} --p2 {case['p2']} "
            f"--best {best} --lost {lost} --mistake {mistake} --format csv"
        )
        (row,) = rows(run(line).stdout)
        assert float(row["w1"]) == pytest.approx(float(case["w1"]), abs=1e-12)


@pytest.mark.parametrize(
    ("name", "sweep", "games"),
    [
        ("one-pile-1-2-3.csv", "--n 1:300 --p1 0.1:0.9:0.1 --p2 0.1:0.9:0.1", 10**5),
        (
            "two-piles-1-2-3.csv",
            "--piles 2 --n 1:100 --p1 0.9 --p2 0.8 --mistake any-amount",
            10**4,
        ),
    ],
)
def test_both_engines_fit_the_published_measurements(published, name, sweep, games):
    points = np.genfromtxt(published / name, delimiter=",", names=True)
    theirs = points["percent"] / 100
    ours = 5120
    run(f"exact --moves 1,2,3 {sweep} -o exact.h5")
    run(f"simulate --moves 1,2,3 {sweep} --games {ours} -o simulated.h5", ranks=2)
    exact = values_at("exact.h5", points)
    gap = values_at("simulated.h5", points) - theirs
    for z in (
        z_scores(theirs, exact, games),
        z_scores(exact + gap, exact, 1 / (1 / games + 1 / ours)),
    ):
        assert z.size > 9000
        assert 0.9 < np.mean(z**2) < 1.1
        assert np.abs(z).max() < 5.5

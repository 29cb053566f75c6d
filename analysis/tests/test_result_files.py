import pickle
import re
import shutil
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import nimsweep

SIMULATION = "simulate --moves 1,2,3 --n 1:40 --p1 0.6,0.9 --p2 0.8 --games 3000"
LARGE = "exact --moves 1,2,3 --n 1:300 --p1 0.01:0.99:0.01 --p2 0.01:0.99:0.01"


@pytest.fixture
def copy(sweep, tmp_path):
    return Path(shutil.copy(sweep(SIMULATION), tmp_path))


def test_a_simulation_opens_with_both_players_and_the_programs_own_intervals(
    sweep, printed, text_file
):
    exported = pd.read_csv(text_file(printed("export", sweep(SIMULATION))))
    with nimsweep.open(sweep(SIMULATION)) as result:
        assert result["w1"].dims == ("p1", "p2", "n1")
        assert result.attrs["games"] == 3000
        np.testing.assert_allclose(result["w1"] + result["w2"], 1)
        for name in ("w1", "w1_low", "w1_high"):
            np.testing.assert_allclose(result[name].values.ravel(), exported[name], atol=1e-9)


def test_an_exact_result_has_no_error_bars(figure):
    assert set(nimsweep.open(figure("1a"))) == {"w1", "w2"}


def test_a_result_survives_pickling_and_saving(sweep, tmp_path):
    result = nimsweep.open(sweep(SIMULATION))
    xr.testing.assert_identical(pickle.loads(pickle.dumps(result)), result)
    result.to_netcdf(tmp_path / "saved.nc", engine="h5netcdf")
    xr.testing.assert_equal(xr.load_dataset(tmp_path / "saved.nc", engine="h5netcdf"), result)


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="counts bytes through /proc")
def test_selecting_a_pair_reads_only_that_pair(sweep):
    def bytes_read():
        return int(re.search(r"rchar: (\d+)", Path("/proc/self/io").read_text())[1])

    def curve():
        with nimsweep.open(sweep(LARGE)) as result:
            return result.sel(p1=0.9, p2=0.8).load()

    curve()  # The first time, Python reads modules too.
    before = bytes_read()
    assert curve()["w2"][-1] == pytest.approx(4 / 13)
    assert bytes_read() - before < sweep(LARGE).stat().st_size / 20


def test_an_unfinished_file_says_so_and_its_finished_pairs_are_analysed(copy, analyze):
    with h5py.File(copy, "r+") as file:
        file["w1"][0, 0, 35:] = np.nan
    with pytest.warns(nimsweep.AnalysisWarning, match="unfinished"):
        assert nimsweep.open(copy)["w1"].isnull().sum() == 5
    outcome = analyze("stabilization", copy, "--format", "csv")
    assert outcome.table["p1"].tolist() == [0.9]
    assert "left out 1 of 2 ability pairs" in outcome.err
    assert analyze("stabilization", copy, "--p1", "0.6").is_refusal("unfinished")


def test_a_gap_in_a_large_file_is_reported_when_it_is_read(sweep, tmp_path):
    path = shutil.copy(sweep(LARGE), tmp_path)
    with h5py.File(path, "r+") as file:
        file["w1"][49, 49, 7] = np.nan
    result = nimsweep.open(path)
    with pytest.warns(nimsweep.AnalysisWarning, match="unfinished"):
        result["w2"].sel(p1=0.5, p2=0.5).load()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.attrs.create("format_version", 2), "format version 2"),
        (lambda file: file.attrs.create("format", "other"), "not a nimsweep result"),
        (lambda file: file.attrs.clear(), "not a nimsweep result"),
        (lambda file: file.attrs.pop("games"), "games is missing"),
        (lambda file: file.attrs.create("games", 0), "records 0 games"),
        (lambda file: file.attrs.create("moves", "1,2;1,2"), "no w1 over (p1, p2, n1, n2)"),
        (lambda file: file.pop("w1"), "no w1"),
        (lambda file: file["w1"].write_direct(np.full((2, 1, 40), 7.0)), "outside 0 to 1"),
        (lambda file: file["n1"].write_direct(np.zeros(40, int)), "n1 do not ascend"),
    ],
)
def test_a_spoilt_file_is_refused_with_the_cause(copy, analyze, spoil, cause):
    with h5py.File(copy, "r+") as file:
        spoil(file)
    assert analyze("stabilization", copy).is_refusal(cause)


def test_a_truncated_file_is_called_damaged(copy, analyze):
    copy.write_bytes(copy.read_bytes()[:-100])
    assert analyze("stabilization", copy).is_refusal("is damaged")


def test_a_missing_file_and_a_folder_are_refused(tmp_path, analyze):
    assert analyze("stabilization", tmp_path / "absent.h5").is_refusal("No such file")
    assert analyze("stabilization", tmp_path).is_refusal("Is a directory")

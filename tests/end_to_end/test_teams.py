"""One ability pair, shared by a team of ranks."""

import os
import resource
import signal

import numpy as np
import pytest
from program import MPIRUN, command, messages, read_w1, report, run
from running import Background, assert_no_wrong_cell, cells_done

GAME = "exact --moves 1,3,4 --piles 5 --p1 0.9 --threads 1 --mistake random"
BOX = "--n 0:18:3 --n 2,15 --n 1:14 --n 0,9,10"
PAIR = f"{GAME} --p2 0.8 --n 0:170:10 {BOX}"
# Its first cells come at once, and its last only after hours.
ENDLESS = f"{GAME} --p2 0.8 --n 1:2000,10000000 --n 1,30 --n 1,30 --n 30 --n 30 -o a.h5"


def test_values_do_not_depend_on_the_team():
    line = f"{PAIR} --misere --best random --best largest"
    run(line, "-o", "alone.h5")
    expected = read_w1("alone.h5")
    assert 0.2 < expected.mean() < 0.8
    for ranks in [2, 3, 4, 8]:
        said = run(line, "-o", f"{ranks}.h5", ranks=ranks).stderr
        assert f"with {ranks} ranks to a pair" in said
        np.testing.assert_array_equal(read_w1(f"{ranks}.h5"), expected)


def test_several_teams_share_the_pairs_and_a_rank_that_is_over_stays_idle():
    line = f"{GAME} --p2 0.3,0.8 --n 0:50:10 {BOX} --format csv"
    result = run(line, ranks=5)
    assert "with 2 ranks to a pair" in result.stderr
    assert "1 of the 5 ranks will be idle" in result.stderr
    assert result.stdout == run(line).stdout


def test_a_dry_run_gives_the_team_and_the_memory_of_a_rank():
    line = f"{GAME} --n 10:60:10 --dry-run --p2"
    alone, team = report(f"{line} 0.8"), report(f"{line} 0.8", ranks=4)
    assert (alone["team"], alone["least_ranks"], team["team"]) == ("1", "1", "4")
    assert int(alone["useful_ranks"]) > 100
    assert int(team["memory"]) < int(alone["memory"]) / 2


def test_a_pair_that_no_machine_holds_is_told_how_many_it_needs():
    line = f"{GAME} --p2 0.8 --n 60:600:60 -o a.h5"  # 8.4 TB
    least = int(report(line, "--dry-run")["least_ranks"])
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    assert 8.4e12 / memory < least
    (message,) = messages(run(line, status=2))
    assert "machines like this one" in message


def test_pairs_that_do_not_fit_side_by_side_are_taken_in_turn_by_a_team():
    # Under this limit a rank has room for half of the ring of 920 MB, but not for all.
    words = command(f"{GAME} --n 4 --n 60 --n 60 --n 60 --n 60 --p2 0.7,0.8 --format csv")
    with Background([*MPIRUN, "-n", "2", "prlimit", "--data=900000000", *words]) as job:
        result = job.finish()
    assert result.returncode == 0, result.stderr
    assert "with 2 ranks to a pair" in result.stderr


@pytest.mark.parametrize(("rank", "event"), [(0, "failure"), (3, "failure"), (2, "signal")])
def test_no_rank_is_left_waiting_for_one_that_fails_or_is_stopped(rank, event):
    with Background(command(ENDLESS, ranks=4)) as job:
        pid = job.ranks(4)[rank]
        job.wait_until(lambda: cells_done("a.h5"))
        if event == "signal":
            os.kill(pid, signal.SIGUSR1)
        else:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, 1))
        result = job.finish()
    assert result.returncode == (75 if event == "signal" else 1), result.stderr
    assert ("signal USR1" if event == "signal" else "writing a.h5 failed") in result.stderr


def test_a_team_that_loses_a_rank_leaves_no_wrong_cell_and_another_finishes():
    line = f"{GAME} --p2 0.8 --n 0:4000:10 {BOX}"
    run(line, "-o", "unbroken.h5")
    expected = read_w1("unbroken.h5")
    with Background(command(line, "-o", "a.h5", ranks=4)) as job:
        pid = job.ranks(4)[1]
        job.wait_until(lambda: cells_done("a.h5"))
        os.kill(pid, signal.SIGKILL)
        assert job.finish().returncode != 0
    assert 0 < cells_done("a.h5") < expected.size
    assert_no_wrong_cell("a.h5", expected)
    run(line, "-o", "a.h5", ranks=3)
    np.testing.assert_array_equal(read_w1("a.h5"), expected)

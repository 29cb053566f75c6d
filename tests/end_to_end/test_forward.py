"""`exact` where it goes forward from each start."""

import h5py
import numpy as np
from program import messages, read_w1, run


def test_the_error_is_reported_and_the_values_do_not_depend_on_ranks_or_threads():
    line = "exact --moves 1,2,3 --piles 8 --n 79,80 --p1 0.5,0.9 --p2 0.8 --overwrite -o a.h5"
    assert "to within 1e-12" in run(line, "--threads", 1).stderr
    expected = read_w1("a.h5")
    assert 0.2 < expected.mean() < 0.8
    run(line, "--threads", 2, ranks=3)
    np.testing.assert_array_equal(read_w1("a.h5"), expected)
    with h5py.File("a.h5") as file:
        assert file.attrs["error_bound"] == 1e-12


def test_games_that_spread_too_widely_are_left_to_simulate():
    line = "exact --moves 1,3,4 --piles 8 --n 100 --mistake random --p1 0.9 --p2 0.8"
    result = run(line, ranks=2, status=1)
    assert "use simulate" in messages(result)[-1]
    assert not result.stdout

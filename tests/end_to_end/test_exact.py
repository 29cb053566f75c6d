"""`exact` under a real launcher."""

import numpy as np
import pytest
from program import messages, read_w1, rows, run


@pytest.mark.parametrize(
    "game",
    [
        "--moves 1,3,4 --n 0:3000 --p1 0:1:0.05 --p2 0:1:0.1 --mistake losing",
        "--moves 1,3,4 --moves 2,5 --n 0:40 --p1 0:1:0.1 --p2 0.2,0.7 --mistake any-amount",
        "--moves 1,3,4 --piles 3 --n 0:70:7 --p1 0.3,0.6,0.9 --p2 0.8 --mistake random",
    ],
)
def test_values_do_not_depend_on_ranks_or_threads(game):
    line = f"exact {game} --overwrite -o a.h5"
    run(line, "--threads", 1)
    expected = read_w1("a.h5")
    assert 0.2 < expected.mean() < 0.8
    for ranks, threads in [(3, 2), (4, 1), (None, 7)]:
        run(line, "--threads", threads, ranks=ranks)
        np.testing.assert_array_equal(read_w1("a.h5"), expected)
    assert run(f"exact {game} --format csv", ranks=2).stdout == run("export a.h5").stdout


def test_a_config_file_for_simulate_serves_exact(tmp_path):
    (tmp_path / "a.ini").write_text(
        "moves = 1,2,3\nn = 4\np1 = .9\np2 = .8\ngames = 1e6\nseed = 7\n"
    )
    (row,) = rows(run("exact --config a.ini --format csv", ranks=2).stdout)
    assert list(row) == ["p1", "p2", "n1", "w1"]
    assert float(row["w1"]) == pytest.approx(0.9 * 0.2)


def test_a_problem_too_large_for_memory_is_refused_with_its_size(tmp_path):
    line = "exact --moves 1,3,4 --piles 8 --n 25:100:25 --p1 .9 --p2 .8 -o a.h5"
    result = run(line, ranks=2, status=2)
    (message,) = messages(result)
    assert "7.14 PB" in message
    assert "nimsweep simulate" in message
    assert not list(tmp_path.iterdir())

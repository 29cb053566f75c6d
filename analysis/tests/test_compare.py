import math

import pytest

import nimsweep

GAME = "--moves 1,2,3 --p1 0.9 --p2 0.8"


def test_z_scores_count_standard_errors(text_file):
    def read(name, rows, games):
        return nimsweep.open(text_file("n1,w1\n" + rows, name), games=games)

    exact = read("exact.csv", "1,1\n2,0.5\n3,0.5\n4,0.123456789012\n", None)
    simulated = read("simulated.csv", "1,1\n2,0.55\n3,0.4\n9,0.5\n", 100)
    assert nimsweep.compare(simulated, exact) == pytest.approx((3, (1 + 4) / 2, 2))
    assert nimsweep.compare(exact, simulated) == nimsweep.compare(simulated, exact)
    other = read("other.csv", "2,0.45\n", 100)
    assert nimsweep.compare(simulated, other) == pytest.approx((1, 2, math.sqrt(2)))
    assert nimsweep.compare(read("impossible.csv", "1,0.99\n", 100), exact).max_z == math.inf


@pytest.mark.parametrize("other", ["exact", "simulate --games 3e4 --seed 2"])
def test_runs_of_one_game_agree_on_their_common_cells(sweep, analyze, other):
    first = sweep(f"simulate {GAME} --n 1:300 --games 1e4")
    second = sweep(f"{other} --moves 1,2,3 --p1 0.5,0.9 --p2 0.8 --n 51:400")
    outcome = analyze("compare", first, second, "--format", "csv")
    assert list(outcome.table) == ["cells", "mean_z2", "max_z"]
    cells, mean_z2, max_z = outcome.table.iloc[0]
    assert (cells, outcome.err) == (250, "")
    assert 0.7 < mean_z2 < 1.3
    assert max_z < 4.5


def test_another_mistake_rule_disagrees_and_is_named(sweep, figure, analyze):
    other = sweep(f"simulate {GAME} --n 1:300 --games 1e4 --mistake random")
    outcome = analyze("compare", other, figure("1a"), "--format", "csv")
    assert outcome.table["mean_z2"][0] > 5
    assert "differ in mistake" in outcome.err


def test_a_list_without_a_title_takes_its_abilities_from_the_options(figure, text_file, analyze):
    command = ("compare", text_file("[1, 100], [2, 90]"), figure("2a"), "--games", "1e4")
    assert analyze(*command).is_refusal("give it with --p1")
    table = analyze(*command, "--p1", "90%", "--p2", "0.8", "--format", "csv").table
    assert table.iloc[0].tolist() == pytest.approx([2, 0, 0], abs=1e-9)


@pytest.mark.parametrize(
    ("other", "cause"), [("2a", "--games"), ("4cd", "1 and 2 piles"), ("1b", "no value of p1")]
)
def test_what_cannot_be_compared_is_refused_with_the_cause(figure, analyze, other, cause):
    assert analyze("compare", figure("1a"), figure(other)).is_refusal(cause)

"""nimsweep limit for two piles, held to the reference values and to the exact engine."""

import pytest
from program import REFERENCE, messages, rows, run

LEVELS = ["w1_pile1_lasts", "w1_pile2_lasts"]


def limit(game):
    result = run(f"limit {game} --format csv")
    (row,) = rows(result.stdout)
    assert list(row) == ["p1", "p2", "critical_ratio", *LEVELS]
    return row, " ".join(messages(result))


def exact(game, n1, n2):
    """At 2 x 6 neighbouring positions, so that no residue hides."""
    sizes = [f"{n}:{n + (5 if n == min(n1, n2) else 1)}" for n in (n1, n2)]
    printed = run(f"exact {game} --n {sizes[0]} --n {sizes[1]} --threads 1 --format csv").stdout
    return [float(row["w1"]) for row in rows(printed)]


@pytest.mark.parametrize("known", rows((REFERENCE / "two-pile-limits.csv").read_text()))
def test_the_levels_match_the_reference(known):
    sets = (f"--moves {known[name].replace(' ', ',')}" for name in ("moves1", "moves2"))
    options = (f"--{name} {known[name]}" for name in ("mistake", "p1", "p2"))
    row, said = limit(" ".join([*sets, *options]))
    expected = [known[name] for name in ("critical_ratio", "limit_pile1_last", "limit_pile2_last")]
    found = [row[name] for name in ("critical_ratio", *LEVELS)]
    assert list(map(float, found)) == pytest.approx(list(map(float, expected)), abs=1e-10)
    assert not said


@pytest.mark.parametrize(
    "game",
    [
        "--moves 1,3,4 --moves 1,4,5 --p1 0.8 --p2 0.7 --mistake any-amount",
        "--moves 1,2,3 --moves 1,3,4 --p1 0.7 --p2 0.5 --mistake random --mistake losing --misere",
        "--moves 2,5,7 --moves 1,2 --p1 0.5 --p2 0.6 --mistake random --best random",
        "--moves 1,6,10 --piles 2 --p1 0.6 --p2 0.4",  # The levels are means of frozen remainders.
    ],
)
def test_far_from_the_critical_ray_exact_has_the_level_of_its_side(game):
    row, _ = limit(game)
    ratio, first, second = (float(row[name]) for name in ("critical_ratio", *LEVELS))
    assert abs(first - second) > 5e-4
    for level, wanted in ((first, 2 * ratio), (second, ratio / 2)):
        n1, n2 = (round(5000 * share / max(wanted, 1)) for share in (wanted, 1))
        assert exact(game, n1, n2) == pytest.approx([level] * 12, abs=1e-4)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("1,2,4 --piles 2", "pile 2 can freeze near its end"),
        ("1,2,5 --moves 1,2,3", "the values cycle"),
        ("1,3,5 --piles 2", "pile 2 can freeze, however large"),
    ],
)
def test_where_w1_does_not_settle_there_is_a_reason_and_no_number(moves, reason):
    game = f"--moves {moves} --p1 0.6 --p2 0.4"
    row, said = limit(game)
    assert row["w1_pile1_lasts"] == ""
    assert reason in said
    values = exact(game, 3000, 200)
    assert max(values) - min(values) > 0.01
    if row["w1_pile2_lasts"]:
        assert exact(game, 500, 2000) == pytest.approx([float(row["w1_pile2_lasts"])] * 12)

"""solve, pattern and play, held to the paper, the worksheet and a search of the game tree."""

import functools
import itertools
import os
import pty
import random
import re
import subprocess
from pathlib import Path

import pytest
from program import REFERENCE, command, messages, rows, run

TWO_PEOPLE = "play --moves 1,2,3 --n 5 --p2 person"


def prose(line, **options):
    """The output, without its line breaks."""
    return " ".join(run(line, **options).stdout.split())


def solve(options):
    return rows(run(f"solve {options} --format csv").stdout)


def moves_options(sets):
    return " ".join("--moves " + ",".join(map(str, moves)) for moves in sets)


def random_sets(dice):
    return tuple(
        tuple(sorted(dice.sample(range(1, 8), dice.randint(1, 4))))
        for _ in range(dice.randint(1, 3))
    )


def successors(sets, position):
    for pile, moves in enumerate(sets):
        for amount in moves:
            if amount <= position[pile]:
                after = (*position[:pile], position[pile] - amount, *position[pile + 1 :])
                yield f"{pile + 1}:{amount}", after


@functools.cache
def tree_value(sets, position):
    """The Grundy value from the whole game tree, with no XOR and no period."""
    reached = {tree_value(sets, after) for _, after in successors(sets, position)}
    return next(value for value in itertools.count() if value not in reached)


def test_solve_gives_the_papers_tables_1_and_2():
    table = solve("--moves 1,2,3 --n 0:16")
    assert "".join(row["winner"] for row in table) == "21112111211121112"
    assert "".join(row["grundy"] for row in table) == "01230123012301230"


def test_solve_explains_the_papers_example():
    text = prose("solve --moves 1,2,3 --moves 1,3,4 --n 17 --n 5")
    assert "1 XOR 3 = 2" in text
    assert "Player 1 wins, by taking 2 from pile 1 or 4 from pile 2." in text


def test_solve_shows_the_smaller_piles_that_an_answer_rests_on():
    assert "1 4 0 loses 2 3 3 wins 3 2 2 wins" in prose("solve --moves 1,2,3 --n 5")
    assert "no legal move" in prose("solve --moves 2,3 --n 1")


@pytest.mark.parametrize("seed", range(30))
def test_solve_agrees_with_a_search_of_the_game_tree(seed):
    sets = random_sets(random.Random(seed))
    largest = {1: 120, 2: 30, 3: 9}[len(sets)]
    expected = [
        [
            *map(str, position),
            str(tree_value(sets, position)),
            "1" if tree_value(sets, position) else "2",
            " ".join(m for m, after in successors(sets, position) if not tree_value(sets, after)),
        ]
        for position in itertools.product(range(largest + 1), repeat=len(sets))
    ]
    table = solve(f"{moves_options(sets)} --n 0:{largest}")
    assert [list(row.values()) for row in table] == expected


def test_solve_reaches_huge_piles_through_the_period():
    # The values of {1,4,10} repeat every 11 sticks from 16 on.
    for row in solve(f"--moves 1,4,10 --n {10**18 - 11}:1e18"):
        assert int(row["grundy"]) == tree_value(((1, 4, 10),), (22 + int(row["n1"]) % 11,))


def test_two_piles_read_as_a_board_that_fits_the_terminal():
    sets = ((1, 2, 3), (1, 3, 4))
    text = run(f"solve {moves_options(sets)} --n 0:3 --n 0:40").stdout
    assert max(map(len, text.splitlines())) <= 80
    board = {}
    for panel in text.split("\n\nPlayer 1's")[0].split("\n\n")[1:]:
        header, *lines = (line.split() for line in panel.splitlines())
        for n1, *entries in lines:
            for n2, entry in zip(header[1:], entries, strict=True):
                board[int(n1), int(n2)] = int(entry.replace(".", "0"))
    assert board == {p: tree_value(sets, p) for p in itertools.product(range(4), range(41))}


def test_pattern_matches_the_reference_periods():
    for expected in rows((REFERENCE / "periods.csv").read_text()):
        assert rows(run("pattern --format csv --moves", expected["moves"]).stdout) == [expected]


def test_pattern_states_the_rule_in_words():
    assert "Player 2 wins exactly when n mod 4 = 0." in prose("pattern --moves 1,2,3")
    assert "n mod 3 = 0, and also when n = 1, but not when n = 3." in prose("pattern --moves 2,4,7")
    two = prose("pattern --moves 1,2,3 --moves 1,3,4")
    assert "exactly when the two piles have the same Grundy value" in two
    assert "Value 3 when n mod 7 = 5." in two
    assert "XOR" in prose("pattern --moves 1,2,3 --piles 3")


def holds(rule, n):
    """Follows a rule as a reader would."""

    def among(lead, number):
        found = re.search(lead + r" = ((?:\d+|, | or | to )*\d)", rule)
        items = re.findall(r"(\d+)(?: to (\d+))?", found[1]) if found else []
        return any(int(low) <= number <= int(high or low) for low, high in items)

    period = re.match(r"n mod (\d+)", rule)
    regular = bool(period) and among(period[0], n % int(period[1]))
    return (regular or among("(?:^|also when )n", n)) and not among("not when n", n)


@pytest.mark.parametrize("moves", [(1, 4, 10), (2, 4, 7), (5, 11, 15, 29), (6, 24, 29), (9,)])
def test_the_stated_rules_are_true(moves):
    text = prose(f"pattern {moves_options([moves])}")
    loses = re.search(r"Player 2 wins (?:exactly )?when (.*?)\.", text)[1]
    rules = re.findall(r"Value (\d+) when (.*?)\.", text)
    for n in range(400):
        value = tree_value((moves,), (n,))
        assert holds(loses, n) == (value == 0)
        assert [int(stated) for stated, rule in rules if holds(rule, n)] == [value]


def test_pattern_says_so_when_no_period_shows():
    line = "pattern --moves 2,3,5,7,9,10,13,14,16,18,20,21,22,23 --bound 2000"
    assert "no period up to n = 2,000" in prose(line)
    result = run(line + " --format csv")
    (row,) = rows(result.stdout)
    assert (row["period"], row["outcome_period"]) == ("", "119")
    assert "--bound" in messages(result)[0]


def test_the_worksheets_first_game_is_thrown_away_by_player_1():
    text = prose(TWO_PEOPLE, stdin="3\n2\n")
    assert "Player 2 wins." in text
    assert text.endswith(
        "win: Move 1: Player 1 faced 5 sticks and took 3; taking 1 would have won."
    )


def test_the_worksheets_second_game_is_won_without_a_slip():
    text = prose(TWO_PEOPLE, stdin="1\n3\n1\n")
    assert text.endswith("Player 1 wins. No move threw away a win.")


def test_a_saved_game_replays_with_comments_and_windows_line_ends():
    assert "Player 1 wins." in prose(TWO_PEOPLE, stdin="\ufeff1 # best\r\n\r\n 3\r\n1")


def test_play_hints_and_asks_again_after_an_illegal_move():
    line = "play --moves 1,2,3 --moves 3,4 --n 2 --p2 person"
    text = prose(line, stdin=f"1 3\n2 3\n3 1\n2\n-1 1\n1 {10**30}\nHint\n1:2\n")
    assert "You cannot take 3 from pile 1; take 1 or 2." in text
    assert "Pile 2 allows no move" in text
    assert "There is no pile 3." in text
    assert text.count("That is not a move.") == 3
    assert "Hint: to win, take 2 from pile 1." in text
    assert "Player 1 wins." in text


@pytest.mark.parametrize("ending", ["", "quit\n2\n"])
def test_an_unfinished_game_is_still_reviewed(ending):
    text = prose(TWO_PEOPLE, stdin="3\n" + ending)
    assert "left unfinished" in text
    assert "Move 1: Player 1" in text


def test_a_terminal_shows_each_answer_once_and_ctrl_d_ends_the_game():
    keyboard, terminal = pty.openpty()
    with os.fdopen(keyboard, "r+b", buffering=0) as screen:
        screen.write(b"hint\n\x04")
        subprocess.run(command(TWO_PEOPLE), stdin=terminal, stdout=terminal, timeout=60, check=True)
        shown = b""
        os.close(terminal)
        while b"threw away" not in shown:
            shown += screen.read(4096)
    assert shown.count(b"hint\r\n") == 1
    assert b"left unfinished" in shown


@pytest.mark.parametrize("seed", range(40))
def test_the_computer_at_ability_1_never_loses_a_won_position(seed):
    dice = random.Random(seed)
    sets = random_sets(dice)
    position = tuple(dice.randint(0, 16) for _ in sets)
    winner = 1 if tree_value(sets, position) else 2
    sizes = " ".join(f"--n {size}" for size in position)
    picks = ["smallest", "largest", "random"]
    text = prose(
        f"play {moves_options(sets)} {sizes} --p{winner} 1 --p{3 - winner} {dice.random()} "
        f"--best {dice.choice(picks)} --lost {dice.choice(picks)} --mistake random --seed {seed}"
    )
    verdict = " The start was lost for Player 1, against perfect play." if winner == 2 else ""
    assert text.endswith(f"Player {winner} wins. No move threw away a win.{verdict}")


def test_the_seed_that_a_game_prints_repeats_it():
    line = "play --moves 1,3,4 --piles 2 --n 60 --p1 50% --p2 50% --mistake random"
    first = run(line).stdout
    seed = re.search(r"--seed (\d+)", first)[1]
    assert run(line, "--seed", seed).stdout == first
    moves = [re.findall("takes .*", run(line, "--seed", other).stdout) for other in (1, 2)]
    assert moves[0] != moves[1]


def test_the_computer_is_on_form_as_often_as_its_ability_says():
    # On form and lost it takes 1, as a mistake does; with a win, its choice shows its form.
    text = run("play --moves 1,2 --n 6000 --p1 0.7 --p2 0.7 --seed 1").stdout
    chances = [
        took for n, took in re.findall(r"(\d+)[ |.]*\n.* takes (\d)", text) if int(n) % 3 == 2
    ]
    assert len(chances) > 1000
    assert chances.count("2") / len(chances) == pytest.approx(0.7, abs=0.04)


def test_each_computer_may_have_its_own_policy():
    text = prose(
        "play --moves 1,3 --n 8 --p1 1 --p2 1 --lost largest --best random --best smallest"
    )
    assert re.findall(r"takes (\d)", text) == ["3", "1", "3", "1"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve --moves 1,2 --n 1e19", "10^18"),
        ("solve --moves 1,2 --piles 16 --n 1:100", "at most 100,000,000"),
        ("solve --moves 1365,2731,4096 --n 1e18", "no period up to"),
        ("pattern --moves 0,1", "--moves 0,1"),
        ("play --moves 1,2 --n 3,4", "--n once for each"),
        ("play --moves 1,2 --n 3 --p1 Ada", "person"),
        ("slove", "did you mean solve?"),
    ],
)
def test_bad_input_gets_one_message_and_no_output(line, message):
    result = run(line, status=2)
    (said,) = messages(result)
    assert message in said
    assert result.stdout == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("sizes", ["1:3", "1:1e6"])
def test_output_that_cannot_be_written_is_a_failure(sizes):
    with Path("/dev/full").open("w") as full:
        words = command(f"solve --moves 1,2 --n {sizes}")
        result = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert result.returncode == 1
    assert "No space left" in result.stderr


def test_under_a_launcher_only_one_process_answers():
    line = "solve --moves 1,2,3 --n 0:8"
    assert run(line, ranks=3).stdout == run(line).stdout


@pytest.mark.parametrize("answer", ["take 2 from pile 1", "Take 2 from Pile 1", "1:2", "1 2"])
def test_a_move_may_be_typed_as_the_program_prints_it(answer):
    text = prose("play --moves 1,2,3 --n 2 --n 0 --piles 2", stdin=answer)
    assert "Player 1 takes 2 from pile 1." in text
    assert "Player 1 wins" in prose("play --moves 1,2,3 --n 2", stdin="take 2")


def test_two_perfect_computers_have_no_luck_and_say_how_to_join():
    text = prose("play --moves 1,2,3 --n 5 --p1 computer")
    assert "--p2 person" in text
    assert "luck" not in text
    assert "luck" in prose("play --moves 1,2,3 --n 5 --p1 computer --lost random")


def test_solve_explains_its_notation_and_abridges_a_run_of_moves():
    for piles in (2, 3):
        assert "1:3 takes 3 from pile 1" in prose(f"solve --moves 1,2,3 --piles {piles} --n 0:3")
    assert "{1,...,64}" in prose("solve --moves 1:64 --piles 2 --n 70")
    assert "take 1 to 64." in prose("play --moves 1:64 --n 70", stdin="65")

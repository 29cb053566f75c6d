"""Verifies the certificates of ``nimsweep-analyze prove``: python3 checker.py FILE

This file stands alone. It builds each game anew from the rules in docs/model.md, computes in whole
numbers and fractions only, and takes nothing on trust. docs/proofs.md has the argument.
"""

import json
import sys
from collections.abc import Iterable
from fractions import Fraction
from math import comb, lcm
from pathlib import Path
from typing import Any

Polynomial = dict[tuple[int, int], int]  # The coefficient of p1^i p2^j at (i, j); none is 0.
State = tuple[int, int]  # A size or its residue, and the mover: 0 or 1.

LARGEST = 100_000  # Of any size or power, so that a slip of the pen is refused and not computed.
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def whole(number: Any, least: int = 0, most: int = LARGEST) -> int:
    require(type(number) is int and least <= number <= most, f"{number!r:.20} is out of range")
    return int(number)


def add(terms: Iterable[tuple[tuple[int, int], int]]) -> Polynomial:
    total: Polynomial = {}
    for powers, c in terms:
        total[powers] = total.get(powers, 0) + c
    return {powers: c for powers, c in total.items() if c}


def dot(*pairs: tuple[Polynomial, Polynomial]) -> Polynomial:
    """The sum of the pairs' products."""
    return add(
        ((i + k, j + m), c * d)
        for left, right in pairs
        for (i, j), c in left.items()
        for (k, m), d in right.items()
    )


def read(terms: Any) -> Polynomial:
    require(all(type(c) is int for _, _, c in terms), "a coefficient is not a whole number")
    return add(((whole(i), whole(j)), c) for i, j, c in terms)


def at(polynomial: Polynomial, p1: Fraction, p2: Fraction) -> Fraction:
    return sum((c * p1**i * p2**j for (i, j), c in polynomial.items()), Fraction(0))


class Game:
    """Chances are whole numbers, out of ``scale``."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.moves = sorted({whole(amount, 1, 1000) for amount in fields["moves"]})
        self.width = self.moves[-1]
        self.scale = lcm(self.width, *range(1, len(self.moves) + 1))
        self.policy = {"best": "largest", "lost": "smallest"} | fields
        self.misere = fields.get("misere", False)
        require(type(self.misere) is bool, "misere is neither true nor false")
        self.base = whole(fields["base"], self.width, 1000)
        self.period = whole(fields["period"], 1, 1000)
        self.won: list[bool] = []
        for n in range(self.base + self.period):
            after = [self.won[n - amount] for amount in self.moves if amount <= n]
            self.won.append(not all(after) if after else self.misere)
        window = self.won[self.base - self.width : self.base]
        require(self.won[-self.width :] == window, "the outcomes do not repeat with this period")
        self.turns = {(n, t): self.turn(n, t) for n in range(len(self.won)) for t in (0, 1)}

    def turn(self, n: int, mover: int) -> dict[int, Polynomial]:
        """The chance of each amount that the mover may take."""
        legal = [amount for amount in self.moves if amount <= n]
        if not legal:
            return {}
        winning = [amount for amount in legal if not self.won[n - amount]]
        losing = [amount for amount in legal if self.won[n - amount]]
        # One name serves both players; two are joined by a semicolon.
        best, lost, mistake = (
            (self.policy[part].split(";") * 2)[mover] for part in ("best", "lost", "mistake")
        )
        pool = winning or legal
        on_form = {"smallest": pool[:1], "largest": pool[-1:], "random": pool}[
            best if winning else lost
        ]
        erring = {
            "smallest": legal[:1] if winning else on_form,
            "losing": losing if winning and losing else on_form,
            "random": legal,
            "any-amount": [min(amount, n) for amount in range(1, self.width + 1)],
        }[mistake]
        a, b = (
            {m: ways.count(m) * self.scale // len(ways) for m in {*on_form, *erring}}
            for ways in (on_form, erring)
        )
        p = (1 - mover, mover)
        return {m: add([((0, 0), b[m]), (p, a[m] - b[m])]) for m in a}

    def periodic(self, n: int, mover: int) -> dict[int, Polynomial]:
        """The turn at the sizes from the base on that have the residue of n."""
        return self.turns[self.base + (n - self.base) % self.period, mover]

    def reachable(self, start: State) -> set[State]:
        found, unexplored = {start}, [start]
        while unexplored:
            n, t = unexplored.pop()
            onward = {((n - amount) % self.period, 1 - t) for amount in self.periodic(n, t)}
            unexplored += onward - found
            found |= onward
        return found

    def values(self) -> dict[State, Polynomial]:
        """Player 1's chance below the base, out of scale^base, which makes each division exact."""
        f: dict[State, Polynomial] = {}
        for n in range(self.base):
            for t in (0, 1):
                if turn := self.turns[n, t]:
                    total = dot(*((chance, f[n - m, 1 - t]) for m, chance in turn.items()))
                    f[n, t] = {powers: c // self.scale for powers, c in total.items()}
                else:
                    f[n, t] = {(0, 0): self.scale**self.base} if self.misere == (t == 0) else {}
        return f


def check_limit(game: Game, f: dict[State, Polynomial], claim: dict[str, Any]) -> set[State]:
    """Proves that, along the states returned, Player 1's chance has a limit L with L den = num."""
    base, period = game.base, game.period
    meet = whole(claim["meet"][0], base - game.width), whole(claim["meet"][1], 0, 1)
    states = game.reachable((meet[0] % period, meet[1]))

    # If all of a window can reach one position, the spread of the windows shrinks geometrically.
    reaching, reach = {meet}, whole(claim["reach"], base + game.width)
    for n, t in ((n, t) for n in range(base, reach) for t in (0, 1)):
        if any((n - amount, 1 - t) in reaching for amount in game.periodic(n, t)):
            reaching.add((n, t))
        if n >= reach - game.width and (n % period, t) in states:
            require((n, t) in reaching, "a state of the window cannot reach meet")

    # If pi is stationary, the sum of the values, weighted by its flow, is the same at every cut.
    pi = {(r, t): read(claim["pi"][r][t]) for r in range(period) for t in (0, 1)}
    inflow: dict[State, list[tuple[Polynomial, Polynomial]]] = {state: [] for state in pi}
    for (r, t), weight in pi.items():
        require((r, t) in states or not weight, "pi is not 0 outside its class")
        for amount, chance in game.periodic(r, t).items():
            inflow[(r - amount) % period, 1 - t].append((weight, chance))
    for state, weight in pi.items():
        require(dot(*inflow[state]) == dot((weight, {(0, 0): game.scale})), "pi is not stationary")

    # So it is L times the flow, as it is at a cut far up.
    flow = {
        (n, t): dot(
            *(
                (pi[above % period, 1 - t], game.periodic(above, 1 - t).get(above - n, {}))
                for above in range(base, base + game.width)
            )
        )
        for n in range(base - game.width, base)
        for t in (0, 1)
    }
    won = dot(*((flow[landing], f[landing]) for landing in flow))
    total = dot(*((each, {(0, 0): game.scale**base}) for each in flow.values()))
    require(total, "nothing flows across the base")
    num, den = read(claim["num"]), read(claim["den"])
    require(dot((won, den)) == dot((total, num)), "num/den is not the limit")
    return states


def check_claims(claim: dict[str, Any]) -> tuple[bool, bool | None, bool | None]:
    """Equation 3 and Conjectures 1.1 and 1.2 for the limit num/den; None where nothing is shown."""
    num, den = read(claim["num"]), read(claim["den"])

    def lead(*abilities: Any) -> Fraction:
        p1, p2 = (Fraction(*map(int, str(each).split("/"))) for each in abilities)
        require(0 < p1 < 1 and 0 < p2 < 1 and at(den, p1, p2) > 0, f"no limit at {p1}, {p2}")
        return at(num, p1, p2) / at(den, p1, p2) - HALF

    for point in ((HALF, HALF), (THIRD, 2 * THIRD), (2 * THIRD, THIRD)):
        lead(*point)  # So den is positive on either side of the diagonal, and not 0 all along it.
    better = even = None
    if "G" in claim:
        g = read(claim["G"])
        twice_lead = dot((num, {(0, 0): 2}), (den, {(0, 0): -1}))
        require(twice_lead == dot((g, {(1, 0): 1, (0, 1): -1})), "2 num - den is not (p1 - p2) G")
        even = True
    if "degree" in claim:
        g, d = read(claim["G"]), whole(claim["degree"], 0, 1000)
        require(g and all(max(powers) <= d for powers in g), "G is 0, or of a higher degree")
        for _ in range(2):  # p^a = p^a (p + q)^(d - a), for one ability and then the other.
            g = add(
                ((b, i), c * comb(d - a, i - a)) for (a, b), c in g.items() for i in range(a, d + 1)
            )
        require(min(g.values()) > 0, "G has a negative term in p1, q1, p2 and q2")
        better = True
    if "counter" in claim:
        p1, p2 = claim["counter"]
        upset = lead(p1, p2) * (gap := Fraction(p1) - Fraction(p2))
        require(gap and upset <= 0, "counter is no counterexample")
        better = False
    if "uneven" in claim:
        require(lead(claim["uneven"], claim["uneven"]), "equal players are even at uneven")
        even = False
    first, both = {(1, 0): 1, (1, 1): -1}, {(1, 0): 1, (0, 1): 1, (1, 1): -2}
    return dot((num, both)) == dot((den, first)), better, even


def check(fields: dict[str, Any]) -> list[bool | None]:
    """Whether Equation 3 and Conjectures 1.1 and 1.2 hold. Raises an error if a step fails."""
    game, claims = Game(fields), [fields, *fields.get("others", [])]
    f = game.values()
    covered = set().union(*(check_limit(game, f, claim) for claim in claims))
    for state in ((r, t) for r in range(game.period) for t in (0, 1)):
        require(state in covered or game.reachable(state) & covered, "a closed class is missing")
    by_claim = zip(*map(check_claims, claims), strict=True)
    return [False if False in found else None if None in found else True for found in by_claim]


def main(path: Path) -> int:
    """Prints what each certificate proves. The exit status is 0 if all are sound."""
    content = path.read_bytes()
    lines = enumerate(content.splitlines() if b'"moves"' in content else [], 1)
    sound = refused = 0
    for number, line in (each for each in lines if each[1].strip()):
        try:
            fields = json.loads(line)
            verdicts = zip(("Equation 3", "1.1", "1.2"), check(fields), strict=True)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
            fault = str(error) if type(error) is ValueError else f"it is malformed: {error}"
            print(f"line {number}: REFUSED: {fault}")
            refused += 1
            continue
        game = {k: fields[k] for k in ("moves", "best", "lost", "mistake", "misere") if k in fields}
        words = {True: "holds", False: "fails", None: "is open"}
        print(f"{json.dumps(game)}:", ", ".join(f"{name} {words[x]}" for name, x in verdicts))
        sound += 1
    print(f"{sound} verified, {refused} refused" if sound or refused else "no certificate found")
    return 0 if sound and not refused else 1


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit("usage: python3 checker.py CERTIFICATES")
    sys.exit(main(Path(sys.argv[1])))

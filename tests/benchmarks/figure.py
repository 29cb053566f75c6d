"""What a workload reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        high_enough = self.at_least is None or self.value >= self.at_least
        return high_enough and (self.at_most is None or self.value <= self.at_most)

    def __str__(self) -> str:
        goal = ""
        if self.at_least is not None:
            goal = f"at least {self.at_least:g}"
        if self.at_most is not None:
            goal = f"at most {self.at_most:g}"
        notes = "; ".join(filter(None, (self.detail, goal, "" if self.met else "MISSED")))
        return f"{self.name:<36}{self.value:>7.3g} {self.unit:<26}{notes}".rstrip()

"""What a report says about its files, section by section."""

import base64
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
import xarray as xr
from markupsafe import Markup
from matplotlib.figure import Figure

from nimsweep import _description, _plot, _result
from nimsweep._advantage import parabolas
from nimsweep._compare import compare
from nimsweep._errors import AnalysisWarning, InputError, warn
from nimsweep._kinds import suitable_kind
from nimsweep._levels import levels
from nimsweep._report import paper
from nimsweep._rule import Rule
from nimsweep._stabilization import ability_surface
from nimsweep._tables import describe_fit, for_people

_MOST_ROWS = 500


@dataclass
class Section:
    title: str
    text: str = ""
    warnings: list[str] = field(default_factory=list)
    image: str = ""
    """A PNG, in base 64."""
    fits: list[str] = field(default_factory=list)
    table: pd.DataFrame | None = None
    prose: Markup | None = None
    sources: list[dict[str, str]] = field(default_factory=list)


def build_sections(
    results: Sequence[xr.Dataset],
    atlases: Mapping[str, pd.DataFrame],
    unread: Sequence[str],
    rule: Rule,
) -> list[Section]:
    unfinished = [_result.source(result) for result in results if not _is_finished(result)]
    finished = [result for result in results if _result.source(result) not in unfinished]
    if not finished and not atlases:
        raise InputError("; ".join(unread) or "there is no finished result to report on")
    finished.sort(key=lambda result: paper.figure_of(result) or "later")
    checks = [
        (one, exact) for one in finished if (exact := _exact_cover(one, finished)) is not None
    ]

    sections = []
    left_out = [*unread, *(f"{name} is unfinished" for name in unfinished)]
    if not (printed := paper.printed_beside_ours(finished)).empty:
        sections.append(Section("The paper's numbers", paper.INTRODUCTION, table=printed))
    sections += _result_sections(finished, checks, rule, left_out)
    sections += [_atlas_section(name, atlas) for name, atlas in atlases.items()]
    if checks:
        sections.append(_agreement_section(checks))
    if left_out:
        sections.insert(0, Section("Left out", warnings=left_out))
        warn(f"left out of the report: {'; '.join(left_out)}")
    return sections


Check = tuple[xr.Dataset, xr.Dataset]


def _is_finished(result: xr.Dataset) -> bool:
    if not _result.is_result_file(result):
        return True
    return not any(np.isnan(block).any() for block in _result.blocks(result))


def _exact_cover(simulated: xr.Dataset, results: Sequence[xr.Dataset]) -> xr.Dataset | None:
    """The smallest exact result of the same game that holds every cell of a simulation."""

    def covers(exact: xr.Dataset) -> bool:
        return (
            _result.is_result_file(exact)
            and (simulated.attrs.get("engine"), exact.attrs["engine"]) == ("simulate", "exact")
            and _description.describe(simulated) == _description.describe(exact)
            and simulated["w1"].dims == exact["w1"].dims
            and all(np.isin(simulated[axis], exact[axis]).all() for axis in exact["w1"].dims)
        )

    return min(filter(covers, results), key=lambda exact: exact["w1"].size, default=None)


def _result_sections(
    results: Sequence[xr.Dataset], checks: Sequence[Check], rule: Rule, left_out: list[str]
) -> list[Section]:
    # An exact twin would repeat its simulation's picture, and the checks speak for it.
    twins = {id(exact) for one, exact in checks if one["w1"].shape == exact["w1"].shape}
    checked = {id(simulated) for simulated, _ in checks}
    single_cells = [result for result in results if result["w1"].size == 1]
    sections = []
    for result in results:
        if id(result) in twins or result["w1"].size == 1:
            continue
        if id(result) in checked and result["w1"].size < 19:
            continue  # A coarse sample of an exact result is there to be checked.
        try:
            sections.append(_analysis_section(result, rule))
        except InputError as error:
            left_out.append(str(error))
    if single_cells:
        table = levels(single_cells)
        several = table["series"].nunique() > 1
        sections.append(
            Section(
                "The number of piles",
                image=_embedded(_plot.levels(single_cells)),
                table=for_people(table if several else table.drop(columns="series")),
                sources=[_provenance(result) for result in single_cells],
            )
        )
    return sections


def _analysis_section(result: xr.Dataset, rule: Rule) -> Section:
    kind = suitable_kind(result)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", AnalysisWarning)
        figure, table = _plot.analysed(result, kind, rule)
    cautions = [str(each.message) for each in caught if each.category is AnalysisWarning]
    for caution in cautions:
        warn(caution)

    if kind == "advantage":
        fits = [describe_fit(f"n = {n}: difference", fit) for n, fit in parabolas(table).items()]
    else:
        fits = [describe_fit("n_s", fit)] if (fit := ability_surface(result, table)) else []
    name = paper.figure_of(result)
    text = [_description.game(result), _description.method(result)]
    section = Section(
        f"Figure {name}" if name else Path(_result.source(result)).name,
        "; ".join(filter(None, text)) + ".",
        cautions,
        _embedded(figure),
        fits,
        for_people(table.head(_MOST_ROWS)),
        sources=[_provenance(result)],
    )
    if len(table) > _MOST_ROWS:
        section.text += f" The table has the first {_MOST_ROWS} of {len(table):,} rows."
    return section


def _atlas_section(name: str, atlas: pd.DataFrame) -> Section:
    cycling = atlas["cycle"] > 1
    failing = ~(atlas["better_player_wins"] & atlas["equal_players_even"])
    text = (
        f"Of {len(atlas)} move sets, {cycling.sum()} cycle for ever, "
        f"and {failing.sum()} break Conjecture 1.1 or 1.2."
    )
    return Section("Atlas", text, image=_embedded(_plot.atlas(atlas)), sources=[{"file": name}])


def _agreement_section(checks: Sequence[Check]) -> Section:
    rows = [
        {
            "simulated": Path(_result.source(simulated)).name,
            "exact": Path(_result.source(exact)).name,
            **compare(simulated, exact)._asdict(),
        }
        for simulated, exact in checks
    ]
    text = (
        "Each simulated cell's distance from its exact value, in standard errors. Where the two "
        "agree, the mean of z² over many cells is near 1, and the largest z is rarely above 5."
    )
    return Section("Simulated against exact", text, table=for_people(pd.DataFrame(rows)))


def _provenance(result: xr.Dataset) -> dict[str, str]:
    keys = (*_description.KEYS, "engine", "games", "seed", "nimsweep_version", "command")
    recorded = {key: str(result.attrs[key]) for key in keys if key in result.attrs}
    return {"file": _result.source(result), **recorded}


def _embedded(figure: Figure) -> str:
    return base64.b64encode(_plot.render(figure, "png", dpi=130)).decode()

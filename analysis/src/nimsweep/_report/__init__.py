"""One self-contained HTML page about a set of results."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

import jinja2
import pandas as pd
import xarray as xr
from markdown_it import MarkdownIt
from markupsafe import Markup

from nimsweep import __version__
from nimsweep._report.sections import Section, build_sections
from nimsweep._rule import Rule


def report(
    title: str,
    results: Sequence[xr.Dataset],
    atlases: Mapping[str, pd.DataFrame],
    unread: Sequence[str],
    appendices: Sequence[str],
    rule: Rule,
) -> str:
    sections = [*build_sections(results, atlases, unread, rule), *map(_appendix, appendices)]
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    template = environment.from_string(files(__name__).joinpath("page.html").read_text("utf-8"))
    return template.render(title=title, sections=sections, rule=rule, version=__version__)


def _appendix(markdown: str) -> Section:
    # Raw HTML stays text, and images are left out since the page must stand alone.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    tokens = parser.parse(markdown)
    title = "Notes"
    if tokens and tokens[0].tag == "h1":
        title, tokens = tokens[1].content, tokens[3:]
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    return Section(title, prose=Markup(parser.renderer.render(tokens, parser.options, {})))

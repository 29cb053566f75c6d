import re
import shutil
from html.parser import HTMLParser

import h5py
import numpy as np
import pytest


class Page(HTMLParser):
    """A page's elements with their attributes, its headings, and the rows of its tables."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.headings, self.rows, self.text = [], [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        self.start = len(self.text)
        if tag == "tr":
            self.rows.append([])

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self.rows[-1].append(self.text[self.start :])
        elif tag == "h2":
            self.headings.append(self.text[self.start :])

    def row(self, *start):
        (row,) = [row for row in self.rows if tuple(row[: len(start)]) == start]
        return row[len(start) :]


@pytest.fixture
def report(analyze, tmp_path):
    def write(*arguments):
        outcome = analyze("report", *arguments, "-o", tmp_path / "page.html")
        assert outcome.status == 0, outcome.err
        return Page((tmp_path / "page.html").read_text("utf-8"))

    return write


def test_the_papers_numbers_stand_beside_ours_with_reasons(figure, report):
    page = report(figure("3b"), figure("1a"), figure("1a", "simulate"))
    assert page.headings == [
        "The paper's numbers",
        "Figure 1A",
        "Figure 3B",
        "Simulated against exact",
    ]
    paper, simulated, exact, reason = page.row("1A", "nₛ")
    assert (paper, exact) == ("61", "60")
    assert abs(int(simulated) - 60) <= 4
    assert re.fullmatch(r"Noise, which gives \d+ to \d+\.", reason)
    assert page.row("1A", "Equation 3, against the far end (%)")[2:] == ["69.23", ""]
    assert page.row("3B")[1:4] == ["0.994", "–", "0.971"]

    links = [a[key] for _, a in page.elements for key in ("src", "href") if key in a]
    assert sum(link.startswith("data:image/png") for link in links) == 2
    assert all(link.startswith(("data:", "#")) for link in links)


def test_another_experiment_is_not_passed_off_as_the_papers(figure, report):
    assert report(figure("1a", options="--mistake random")).headings == ["result.h5"]


def test_a_sample_is_checked_against_the_exact_result_that_holds_it(figure, report):
    page = report(figure("1a", "simulate", "--n 4,9,200"), figure("1a"))
    cells, _, max_z = page.row("result.h5", "result.h5")
    assert cells == "3"
    assert float(max_z) < 4


def test_an_unfinished_file_is_named_and_left_out(figure, report, analyze, tmp_path):
    path = shutil.copy(figure("1a", "simulate"), tmp_path)
    with h5py.File(path, "r+") as file:
        file["w1"][0, 0, 100] = np.nan
    page = report(path, figure("1a"))
    assert f"{path} is unfinished" in page.text
    assert page.row("1A", "nₛ")[:3] == ["61", "–", "60"]
    assert analyze("report", path, "-o", tmp_path / "a.html").is_refusal("no finished result")


def test_users_text_stays_text(figure, report, text_file, tmp_path):
    path = shutil.copy(figure("1a", options="--n 1:50"), tmp_path / '<em>"a.h5')
    with h5py.File(path, "r+") as file:
        file.attrs["command"] = "<script>1</script>"
    notes = text_file("# A <em>\n\n<script>2</script> ![x](x.png) and `code`\n", "notes.md")
    page = report(path, "--title", "<script>3</script>", "--append", notes)
    assert page.headings == ['<em>"a.h5', "A <em>"]
    assert all(f"<script>{n}</script>" in page.text for n in (1, 2, 3))
    tags = [tag for tag, _ in page.elements]
    assert (tags.count("script"), tags.count("em"), tags.count("img")) == (0, 0, 1)
    assert "code" in tags


def test_a_file_that_is_short_or_unreadable_gets_a_note_and_the_rest_their_page(
    figure, report, text_file
):
    page = report(figure("1a"), figure("1b", options="--n 1:8"), text_file("n1,w1\n1,x\n"))
    assert "too short for a window of 10" in page.text
    assert "line 2: w1 is 'x'" in page.text
    assert "Figure 1A" in page.text

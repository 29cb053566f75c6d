import pytest

pytestmark = pytest.mark.slow


def test_the_report_stands_alone(figure, analyze, visit, tmp_path):
    assert analyze("report", figure("1a"), "-o", tmp_path / "a.html").status == 0
    assert visit(tmp_path / "a.html").locator("h1").inner_text() == "Imperfect play in Nim"

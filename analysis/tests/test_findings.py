"""The pages on findings and proofs show what their commands really print."""

import re

import pytest

# Blocks that start a job script take minutes and gigabytes, and are left to whoever runs it.
BLOCK = re.compile(r"```console\n(?!\$ jobs/)(.*?)```", re.DOTALL)
COMMAND = re.compile(r"^[$>] (.*)\n", re.MULTILINE)


def words(text):
    tokens = re.findall(r"[^\s,]+", text)
    return [float(token) if re.fullmatch(r"\d+\.\d+", token) else token for token in tokens]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["findings", "proofs"])
def test_a_page_shows_what_its_commands_print(root, shell, page):
    blocks = BLOCK.findall((root / f"docs/{page}.md").read_text("utf-8"))
    assert blocks
    for block in blocks:
        shown = words(COMMAND.sub("", block))
        assert words(shell("\n".join(COMMAND.findall(block)))) == pytest.approx(shown, abs=1e-6)

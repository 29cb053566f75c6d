"""The package as a user gets it: in a new environment, away from the checkout."""

import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    return folder / "bin"


def wheel(repository):
    run(sys.executable, "-m", "build", "analysis", "--outdir", "dist", cwd=repository)
    return next(repository.glob("dist/*.whl"))


def git_url(repository):
    author = ("-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Copy"]):
        run("git", *command, cwd=repository)
    return f"git+{repository.as_uri()}#subdirectory=analysis"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_package_analyses_a_file(root, environment, figure, tmp_path, source):
    repository = tmp_path / "repository"
    leftovers = shutil.ignore_patterns(".*", "__pycache__", "build", "dist")
    shutil.copytree(root / "analysis", repository / "analysis", ignore=leftovers)
    pip, analyze = environment / "pip", environment / "nimsweep-analyze"
    run(pip, "uninstall", "--quiet", "--yes", "nimsweep", cwd=tmp_path)
    run(pip, "install", "--quiet", "--no-compile", source(repository), cwd=tmp_path)
    shutil.rmtree(repository)

    assert "0.9,0.8,60," in run(
        analyze, "stabilization", figure("1a"), "--format=csv", cwd=tmp_path
    )
    run(analyze, "report", figure("1a"), "-o", "page.html", cwd=tmp_path)
    assert "Figure 1A" in (tmp_path / "page.html").read_text("utf-8")

"""The package as a user gets it: in a new environment, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

SESSION = """
import nimsweep, pandas
match = nimsweep.Match([1, 2, 3])
print(round(nimsweep.exact(match, n=4, p1=0.9, p2=0.8)["w1"].item(), 9))
env = nimsweep.envs.OpponentEnv(match, start=4)
env.reset()
print(env.step(0)[1])
record = pandas.DataFrame({"player": "Ann", "position": [7, 6], "take": [3, 1]})
print(nimsweep.fit(match, record)["ability"][0])
print(open("/proc/self/maps").read())
"""


def run(*command, cwd, **variables):
    environment = {**os.environ, "PYTHONPATH": "", **variables}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    return folder / "bin"


def wheel(repository):
    run(sys.executable, "-m", "build", "analysis", "--outdir", "dist", cwd=repository)
    return next(repository.glob("dist/*.whl"))


def commit(repository):
    author = ("-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Copy"]):
        run("git", *command, cwd=repository)
    return f"git+file://localhost{repository}"  # With extras, pip 23 wants a host.


def git_url(repository):
    return commit(repository) + "#subdirectory=analysis"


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


def test_the_engines_install_from_a_git_url_and_as_a_wheel_that_needs_nothing(
    root, environment, tmp_path
):
    """One compilation serves both routes: pip installs a URL by building this same wheel."""
    repository, pip = tmp_path / "repository", environment / "pip"
    leftovers = shutil.ignore_patterns(".*", "__pycache__", "build", "build-*", "dist", "results")
    shutil.copytree(root, repository, ignore=leftovers)
    url = commit(repository)
    absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("MPI", "HDF5", "Boost")]
    run(pip, "uninstall", "--quiet", "--yes", "nimsweep", cwd=tmp_path)
    package = f"nimsweep[rl] @ {url}#subdirectory=analysis"
    run(pip, "install", "--quiet", "--no-compile", package, cwd=tmp_path)
    with pytest.raises(AssertionError, match="this needs the compiled engines"):
        run(environment / "python", "-c", SESSION, cwd=tmp_path)

    run(pip, "wheel", "--no-deps", "-w", "built", url, cwd=tmp_path, CMAKE_ARGS=" ".join(absent))
    shutil.rmtree(repository)
    (built,) = tmp_path.glob("built/*.whl")
    tools = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    run("auditwheel", "repair", "-w", "repaired", built, cwd=tmp_path, PATH=tools)
    (repaired,) = tmp_path.glob("repaired/*.whl")

    for each in (built, repaired):
        run(pip, "install", "--force-reinstall", "--no-deps", each, cwd=tmp_path, PATH="")
        printed = run(environment / "python", "-c", SESSION, cwd=tmp_path, PATH="")
        assert printed.split()[:3] == ["0.18", "-1.0", "0.5"]
        assert "libmpi" not in printed
    libraries = re.findall(r"\S+/lib(?:gomp|fmt|hwy)\S+", printed)
    assert libraries
    assert all("nimsweep_engine.libs" in library for library in libraries)
    assert list(environment.parent.glob("lib/*/site-packages/nimsweep_engine/bindings.pyi"))

#!/usr/bin/env bash
# Checks the format and the style of all the code, and changes nothing. It needs
# `jobs/setup.sh --all` to have run.
# shellcheck source=jobs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../jobs/common.sh"

cd "$root"
status=0

# check NAME COMMAND...
check() {
    echo "-- $1"
    "${@:2}" || { echo "$1 found faults" >&2; status=1; }
}

# It follows the build, so it checks a folder at a time, with the headers that the sources include.
# shellcheck disable=SC2317  # It is called through check.
tidy() {
    run-clang-tidy -p build -quiet -j "$build_jobs" '^(?!.*/nanobind/src/)' 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d; /clang-tidy.* -p=build /d'
}

mapfile -t cpp < <(find include src tests -name '*.[ch]pp')
mapfile -t shell < <(find jobs tests -name '*.sh' -o -name '*.sbatch')

check "clang-format" clang-format --dry-run --Werror "${cpp[@]}"
check "shellcheck" shellcheck --external-sources .ci/run "${shell[@]}"
check "ruff check" .venv/bin/ruff check --quiet
check "ruff format" .venv/bin/ruff format --check --quiet
check "mypy" .venv/bin/mypy --config-file analysis/pyproject.toml analysis/src examples tests/benchmarks
check "clang-tidy" tidy
check "clang-tidy on the clients" clang-tidy --quiet tests/end_to_end/consumer/*.cpp -- -std=c++20 -Iinclude
exit "$status"

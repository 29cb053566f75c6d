#!/usr/bin/env bash
# Sets the checkout up and runs the tests. Every stage runs even if an earlier one fails.
#
#   tests/run.sh         the unit, end-to-end and analysis tests
#   tests/run.sh --all   also the slow tests, the sanitizers, Arm under qemu, and the linters
# shellcheck source=jobs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../jobs/common.sh"

if [[ $* != "" && $* != --all ]]; then
    echo "usage: $0 [--all]" >&2
    exit 2
fi
cd "$root"
summary=()
status=0

# stage NAME COMMAND...
stage() {
    local name=$1 start=$SECONDS outcome=ok
    shift
    printf '\n== %s\n' "$name"
    "$@" || { outcome=FAILED status=1; }
    summary+=("$(printf '%-20s %-6s %5d s' "$name" "$outcome" $((SECONDS - start)))")
}

# shellcheck disable=SC2317  # It is called through stage.
sanitizers() {
    cmake --preset sanitize --log-level=WARNING >/dev/null &&
        cmake --build --preset sanitize --parallel "$build_jobs" &&
        ctest --preset sanitize --parallel "$build_jobs"
}

stage "Set-up" jobs/setup.sh "${1:---tests}"
((status == 0)) || exit "$status"

selection=(-m "not slow")
if [[ $* == --all ]]; then selection=(); fi
stage "Unit tests" ctest --preset tests --parallel "$build_jobs"
stage "End-to-end tests" .venv/bin/pytest -q -ra --strict-markers "${selection[@]}" tests/end_to_end
stage "Analysis tests" .venv/bin/pytest -q -n "$build_jobs" --dist worksteal "${selection[@]}" analysis
if [[ $* == --all ]]; then
    stage "Sanitizers" sanitizers
    stage "Thread sanitizer" tests/threads/run.sh
    if [[ $(uname -m) != aarch64 ]]; then stage "Arm" tests/arm/run.sh; fi
    stage "Linters" tests/lint.sh
fi

printf '\n== Summary\n'
printf '%s\n' "${summary[@]}"
exit "$status"

#!/usr/bin/env bash
# Runs the threaded code under ThreadSanitizer. It needs `jobs/setup.sh --all` to have run.
# shellcheck source=jobs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../jobs/common.sh"

cd "$root"
cmake --preset threads --log-level=WARNING >/dev/null
cmake --build --preset threads --parallel "$build_jobs"

# GCC's OpenMP library hides its synchronisation from the sanitizer. LLVM's takes the same calls, and
# its tool Archer reports them.
archer=$(find /usr/lib/llvm-*/lib -name libarcher.so | sort --version-sort | tail -n 1)
mkdir -p build-threads/openmp
ln -sf "$(dirname "$archer")/libomp.so" build-threads/openmp/libgomp.so.1

# The sanitizer cannot start under the address randomisation of some kernels.
watched() {
    LD_LIBRARY_PATH=$PWD/build-threads/openmp OMP_TOOL_LIBRARIES=$archer \
        TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1 \
        setarch --addr-no-randomize build-threads/thread_tests "$@"
}

watched
report=$(watched --gtest_also_run_disabled_tests --gtest_filter='*RaceOnPurpose' 2>&1 || true)
if [[ $report != *"data race"*RaceOnPurpose* ]]; then
    echo "$0: the sanitizer missed a deliberate race: $report" >&2
    exit 1
fi
echo "The sanitizer found no race but the deliberate one."

#!/usr/bin/env bash
# Checks the engines' known answers on 64-bit Arm. It needs `jobs/setup.sh --all` to have run.
# shellcheck source=jobs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../jobs/common.sh"

cd "$root"
cmake -S tests/arm -B build-arm --log-level=WARNING >/dev/null
cmake --build build-arm --parallel "$build_jobs"
qemu-aarch64 -L /usr/aarch64-linux-gnu build-arm/known_answers

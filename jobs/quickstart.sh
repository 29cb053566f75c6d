#!/usr/bin/env bash
# From a fresh checkout to a class page and the paper's report: Figure 1 is simulated in full, and
# the rest is computed exactly. jobs/paper.sh carries on from here.
# shellcheck source=jobs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

if (($#)); then
    echo "usage: $0" >&2
    exit 2
fi
"$root/jobs/setup.sh"
mkdir -p results/paper
for config in "$root"/jobs/paper/figure-1?.ini; do
    launch simulate --config "$config"
done
# It needs the Python engines, which a Python without headers lacks. The report does not.
if "$analyze" classroom --moves 1,2,3 -o results/classroom.html; then
    echo "A page for a class is $PWD/results/classroom.html"
fi
"$root/jobs/paper.sh" --report-only

#!/usr/bin/env bash
# Submits the whole paper to Slurm: a job array with a task for each experiment, then the report.
# Results go to results/paper/, under the working directory. Run jobs/setup.sh first.
#
#   jobs/slurm/paper.sh [SBATCH OPTION...] [-- NIMSWEEP OPTION...]
#
# It prints the two jobs' numbers. sweep.sbatch lists what the environment can set.
# shellcheck source=jobs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

sbatch_options=()
while (($#)) && [[ $1 != -- ]]; do
    sbatch_options+=("$1")
    shift
done
shift || true

for program in "$nimsweep" "$analyze"; do
    if ! command -v "$program" >/dev/null; then
        echo "$0: cannot find $program; run jobs/setup.sh first" >&2
        exit 2
    fi
done
export NIMSWEEP_BINARY=$nimsweep

# Prints the job's number, without the cluster's name that may follow it.
submit() {
    sbatch --parsable "${sbatch_options[@]}" "$@" | cut -d ';' -f 1
}

mkdir -p results/paper
configs=("$root"/jobs/paper/*.ini)
array=$(submit --array="0-$((${#configs[@]} - 1))" \
    "$root/jobs/slurm/sweep.sbatch" simulate "${configs[@]}" "$@")
echo "Experiments: job $array"
report=$(submit --nodes=1 --ntasks=1 --ntasks-per-node=1 \
    --dependency="afterok:$array" --kill-on-invalid-dep=yes \
    "$root/jobs/slurm/report.sbatch" "$root")
echo "Report: job $report, which writes $PWD/results/paper/report.html"

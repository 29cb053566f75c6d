#!/usr/bin/env bash
# Writes the paper's report from results/paper/. jobs/slurm/paper.sh submits it.
#
#   sbatch [SBATCH OPTION...] report.sbatch CHECKOUT
#
#SBATCH --job-name=nimsweep-report
#SBATCH --time=1:00:00

if [[ -n ${NIMSWEEP_SITE:-} ]]; then
    # shellcheck source=/dev/null
    source "$NIMSWEEP_SITE" || exit 2
fi
# Slurm runs a copy of this script from its spool, so it has to be told where the checkout is.
exec "${1:?usage: sbatch report.sbatch CHECKOUT}/jobs/paper.sh" --report-only

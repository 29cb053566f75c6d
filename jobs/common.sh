# shellcheck shell=bash disable=SC2034  # The scripts that source this file use its variables.
# What every job script needs: where the programs are, and how to start a sweep on this machine.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
nimsweep=${NIMSWEEP_BINARY:-$root/build/nimsweep}
analyze=${NIMSWEEP_ANALYZE:-$root/.venv/bin/nimsweep-analyze}
# Bounded, since a cluster's login node is shared.
build_jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(($(nproc) < 8 ? $(nproc) : 8))}

# launch ARGUMENT...: runs nimsweep under mpirun, with one rank for each core.
launch() {
    # Not as an option, which other MPI libraries' launchers would reject.
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun "$nimsweep" "$@" </dev/null
}

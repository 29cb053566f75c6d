#!/usr/bin/env bash
# Runs a command on a private Slurm cluster of two nodes, n1 and n2, and returns its status.
#
#   with-slurm.sh FOLDER COMMAND...   (as root; FOLDER is absolute, and short enough for sockets)
#
# The hosts, their network and their processes live in new namespaces, so nothing reaches the real
# network, and every daemon ends with this script.
set -euo pipefail

if (($$ != 1)); then
    exec unshare --net --mount --uts --pid --fork --kill-child --mount-proc "$0" "$@"
fi
folder=$1
shift
PATH=$PATH:/usr/sbin
export SLURM_CONF=$folder/slurm.conf OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

start_controller() {
    mkdir -p "$folder/state"
    printf '%s\n' "127.0.0.1 localhost" "10.77.0.9 ctl" "10.77.0.1 n1" "10.77.0.2 n2" \
        >"$folder/hosts"
    mount --bind "$folder/hosts" /etc/hosts
    mount -t tmpfs none /run
    mount -t tmpfs none /dev/shm
    hostname ctl
    ip link set lo up
    ip link add br0 up type bridge
    ip address add 10.77.0.9/24 dev br0

    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=ctl
AuthInfo=socket=$folder/munge.sock
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/%n/spool
SlurmdPidFile=$folder/%n/pid
TmpFS=$folder/%n/tmp
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
KillWait=10
NodeName=n[1-2] CPUs=4
PartitionName=main Nodes=ALL Default=YES
END
    echo "CgroupPlugin=cgroup/v1" >"$folder/cgroup.conf"
    mungekey --create --keyfile="$folder/munge.key"
    munged --force --socket="$folder/munge.sock" --key-file="$folder/munge.key" \
        --pid-file="$folder/munge.pid" --log-file="$folder/munge.log" \
        --seed-file="$folder/munge.seed"
    slurmctld -D &>"$folder/controller.log" &
}

# start_node NUMBER
start_node() {
    local node=n$1
    mkdir -p "$folder/$node"/{spool,tmp}
    ip netns add "$node"
    ip link add "to-$node" up master br0 type veth peer name eth0 netns "$node"
    ip -n "$node" address add "10.77.0.$1/24" dev eth0
    ip -n "$node" link set eth0 up
    ip -n "$node" link set lo up
    ip netns exec "$node" unshare --uts sh -c "hostname $node; exec slurmd -D" \
        &>"$folder/$node.log" &
}

start_controller
start_node 1
start_node 2
for _ in {1..150}; do
    if [[ $(sinfo --noheader --states idle --format %D) == 2 ]]; then
        "$@"
        exit
    fi
    sleep 0.2
done
echo "$0: the nodes did not come up" >&2
tail "$folder"/*.log >&2
exit 1

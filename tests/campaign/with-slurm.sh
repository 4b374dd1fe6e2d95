#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Runs a command beside a Slurm cluster of one node, which listens on loopback and has its own
# configuration, key, sockets and ports. It needs no privileges and leaves no daemon behind.
#
# usage: with-slurm.sh EMPTY-FOLDER LOCALHOST-LIBRARY PORT PORT COMMAND...
set -eu

state=$1
export LD_PRELOAD=$2 PATH=$PATH:/usr/sbin SLURM_CONF=$state/slurm.conf
chmod 755 "$state"
mkdir "$state/controller" "$state/node"
(umask 077 && head -c 128 /dev/urandom >"$state/munge.key")

echo CgroupPlugin=cgroup/v1 >"$state/cgroup.conf"
cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$3
SlurmdPort=$4
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 State=IDLE
PartitionName=main Nodes=localhost Default=YES
EOF
shift 4

daemons=()
stop() {
    local status=$?
    if [ "$status" != 0 ]; then
        tail -n 20 "$state"/*.log >&2
        timeout 10 scancel --partition=main || true
    fi
    for daemon in "${daemons[@]}"; do
        kill "$daemon" || true
        wait "$daemon" || true
    done
}
trap stop EXIT

start() {
    "$@" >"$state/$1.log" 2>&1 &
    daemons=("$!" "${daemons[@]}")
}

await() {
    while ((SECONDS < 30)); do
        "$@" && return
        sleep 0.1
    done
    return 1
}

is_idle() {
    [ "$(timeout 5 sinfo --noheader --format=%t 2>/dev/null)" = idle ]
}

start munged --foreground --socket="$state/munge.socket" --key-file="$state/munge.key" \
    --pid-file="$state/munged.pid" --seed-file="$state/munge.seed"
await test -S "$state/munge.socket"
start slurmctld -D
start slurmd -D
await is_idle
timeout 120 "$@"

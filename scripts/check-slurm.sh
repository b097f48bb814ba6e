#!/usr/bin/env bash
# Runs check-workflow.sh through a real Slurm of one node, which it starts and stops itself.
#
# It needs root, Debian's slurmctld, slurmd, slurm-client, munge and iproute2, and a snakemake with
# snakemake-executor-plugin-slurm. FRAMEWRIGHT and SNAKEMAKE are as for check-workflow.sh.
set -euo pipefail

for program in unshare ip mungekey munged slurmctld slurmd sbatch srun; do
    if ! command -v "$program" >/dev/null; then
        echo "check-slurm: $program is not installed; the top of this script lists the packages" >&2
        exit 1
    fi
done
# With only a loopback of their own, the daemons can neither meet a real cluster nor be reached.
if [[ ${1:-} != --isolated ]]; then
    exec unshare --net "$BASH" "${BASH_SOURCE[0]}" --isolated
fi
ip link set lo up
# `getaddrinfo` offers IPv4 only if there is an address other than 127.0.0.1.
ip addr add 127.0.0.2/8 dev lo

dir=$(mktemp -d)
daemons=()
stop() {
    local status=$?
    if ((status)); then
        tail -n 20 "$dir"/*.log >&2 || true
        timeout 10 scancel --partition main || true
    fi
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$dir"
}
start() {
    "$@" >"$dir/$1.log" 2>&1 &
    daemons+=($!)
}
await() {
    for _ in {1..150}; do
        "$@" && return
        sleep 0.2
    done
    echo "check-slurm: gave up waiting for: $*" >&2
    exit 1
}
is_idle() {
    [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]
}

# munged wants everyone to be able to reach its socket.
chmod 755 "$dir"
mkdir "$dir"/{state,spool,bin}
host=$(hostname -s)
export SLURM_CONF=$dir/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=check
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
SlurmdUser=root
AuthType=auth/munge
AuthInfo=socket=$dir/munge.sock
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
# Neither cgroups nor a database are needed. Without the latter, finished jobs must stay in squeue.
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
AccountingStorageType=accounting_storage/none
MinJobAge=43200
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
ReturnToService=2
# The node is taken as described, whatever this machine has.
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000 State=UNKNOWN
PartitionName=main Nodes=$host Default=YES MaxTime=INFINITE State=UP
END
# The plugin clears SLURM_CONF before it calls srun inside a job.
cat >"$dir/bin/srun" <<END
#!/bin/sh
SLURM_CONF='$SLURM_CONF' exec '$(command -v srun)' "\$@"
END
chmod +x "$dir/bin/srun"
export PATH=$dir/bin:$PATH

trap stop EXIT
mungekey --create --keyfile "$dir/munge.key"
start munged --foreground --key-file "$dir/munge.key" --socket "$dir/munge.sock" \
    --pid-file "$dir/munged.pid" --seed-file "$dir/munged.seed"
await test -S "$dir/munge.sock"
start slurmctld -D -c
start slurmd -D
await is_idle

"$(dirname "${BASH_SOURCE[0]}")/check-workflow.sh" --short --executor slurm --jobs 4 \
    --slurm-no-account --slurm-status-command squeue \
    --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2 \
    --default-resources slurm_partition=main

jobs=$(squeue --noheader --states all --format %T)
if ! grep -q COMPLETED <<<"$jobs" || ! grep -q FAILED <<<"$jobs"; then
    echo "check-slurm: expected Slurm to have run jobs, of which one failed; it has: $jobs" >&2
    exit 1
fi
echo "Slurm ran $(wc -l <<<"$jobs") jobs ($SECONDS s)"

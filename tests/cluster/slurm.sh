#!/bin/bash
# Starts a one-node Slurm of our own, runs the manual's job array on it, and stops it.
set -euo pipefail

# Slurm's daemons listen on every address, so they get a network that has only loopback. They get
# a process namespace too, which ends all that is left in it when this script does.
if [[ ${1-} != inside ]]; then
    as_root=()
    ((EUID == 0)) || as_root=(--map-root-user)
    exec unshare "${as_root[@]}" --net --pid --mount-proc --kill-child "$0" inside
fi
ip link set lo up
ip address add 127.0.0.2/8 dev lo # without an address besides 127.0.0.1, Slurm resolves none

example=$(cd "$(dirname "$0")/../../docs/examples/slurm" && pwd)
folder=$(mktemp -d)
trap 'scancel --me; kill $(jobs -p); wait; rm -rf "$folder"' EXIT
cd "$folder"
chmod 755 .
mkdir state spool
export PATH=$PATH:/usr/sbin SLURM_CONF=$folder/slurm.conf

cat >slurm.conf <<END
ClusterName=cvtsim
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES
END

wait_until() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.2
    done
    tail ./*.log
    false
}
is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }

mungekey --keyfile=munge.key
munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" 2>munged.log &
wait_until test -S munge.socket
slurmctld -D 2>slurmctld.log &
slurmd -D -N node 2>slurmd.log &
wait_until is_idle

findings() { jq -S '[.verdict, .checked, .mismatches, [.causes[] | .cause, .count, .ranges]]' "$1"; }

# same_as_one_run STATUS ARGUMENTS...
same_as_one_run() {
    local status=0
    timeout 600 "$example/submit.sh" 4 "${@:2}" || status=$?
    ((status == $1))
    cvtsim "${@:2}" --json whole.json >/dev/null || (($? == $1))
    diff <(findings whole.json) <(findings report.json)
}

same_as_one_run 0 sweep bf16_to_e4m3
same_as_one_run 1 sweep f16_to_e5m2 --rtl "$example/../../../tests/robust/narrow.sv" -D SOME_WRONG
echo "2 passed, 0 failed"

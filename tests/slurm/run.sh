#!/usr/bin/env bash
# Usage: run.sh PROGRAM
# Submits a sweep to a Slurm of its own on loopback, requeues a task, and compares the results.
set -euo pipefail
fabricsim=$(realpath "${1:?give the path of fabricsim}")
PATH=$PATH:/usr/sbin
work=$(mktemp -d)
cd "$work"
export SLURM_CONF=$work/slurm.conf

finish() {
  local status=$? daemons
  ((status == 0)) || tail -n 20 ./*.log ./*/slurm-*.log || true
  timeout 5 scancel --me 2>/dev/null || true
  mapfile -t daemons < <(jobs -p)
  ((${#daemons[@]} == 0)) || kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap finish EXIT

await() {
  for _ in {1..1200}; do
    "$@" && return
    sleep 0.1
  done
  echo "gave up waiting for: $*" >&2
  return 1
}

start_slurm() {
  # Below the ports that the kernel hands out.
  local port=$((20000 + RANDOM % 5000 * 2))
  mkdir state spool
  chmod 755 .
  mungekey --create --keyfile=munge.key
  munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" >munged.log 2>&1 &
  await test -S munge.socket
  cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES
END
  # A requeued task waits for its old credential to expire, which would take two minutes.
  sed -i '/^AuthInfo/s/$/,cred_expire=5/' slurm.conf
  slurmctld -D >slurmctld.log 2>&1 &
  slurmd -D -N node >slurmd.log 2>&1 &
  await node_is_idle
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
has_trials() { (($(stat -c %s "$1" 2>/dev/null || echo 0) > 5000)); }

start_slurm
cat >study.toml <<'END'
study = "sweep"
topologies = ["mikant:4,4"]
rates = "0:50%:10%"
fault-sets = 100
END
out="it's 100% out"
"$fabricsim" submit study.toml --pairs 4000 --shards 3 --out "$out" -- --comment="a b" --time=9 |
  tee submitted.log
read -r _ array _ <submitted.log
[[ $(squeue --noheader --format='%k %l' | sort -u) == "a b 9:00" ]]

await has_trials "$out/study.shard-0-of-3.trials"
scontrol requeue "${array}_0"
await queue_is_empty
grep 'resuming after' "$out/slurm-${array}_0.log"

"$fabricsim" run study.toml --pairs 4000 --out whole --quiet >/dev/null
diff -r -x '*.pdf' -x '*.trials' -x '*.log' -x '*.ledger' "$out" whole
echo "Slurm's results are those of one run."

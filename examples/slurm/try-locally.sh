#!/bin/bash
# try-locally.sh [SWEEP [SHARDS]]
# Starts a Slurm cluster of one node, runs the sweep on it through submit.sh, and checks that the merged report
# has the rows of a run without shards. Needs root, and Debian's slurmctld, slurmd, slurm-client, munge and
# iproute2. The cluster has a network of its own, with only loopback, and its processes end with this script.
set -euo pipefail
here=$(dirname -- "$(readlink -f -- "$0")")
if [ $$ != 1 ]; then
  exec unshare --net --uts --pid --fork --kill-child --mount-proc "$0" "$@"
fi
sweep=${1:-$here/sweep.yaml}
shards=${2:-4}
PATH=$here/../../build/bin:$PATH

work=$(mktemp -d)
trap 'if [ $? = 0 ]; then rm -rf "$work"; else echo "failed; the logs are in $work" >&2; fi' EXIT
hostname localhost
ip link set lo up
# Without an address besides 127.0.0.1, the C library gives Slurm no IPv4 address at all.
ip address add 127.0.0.2/8 dev lo

chmod 755 "$work"
mungekey --create --keyfile "$work/munge.key"
munged --foreground --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munged.pid" \
  --seed-file "$work/munge.seed" 2>"$work/munged.log" &

export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<EOF
ClusterName=local
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost CPUs=2
PartitionName=local Nodes=localhost Default=YES
EOF

# Waits up to $1 seconds for the rest to succeed.
await() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@"; do
    [ $SECONDS -lt $deadline ] || { echo "gave up waiting for: $*" >&2; return 1; }
    sleep 0.5
  done
}
node_is_idle() { [ "$(sinfo --noheader --format=%t)" = idle ]; }
queue_is_empty() { local jobs; jobs=$(squeue --noheader) && [ -z "$jobs" ]; }

await 10 test -S "$work/munge.socket"
slurmctld -D >"$work/slurmctld.log" 2>&1 &
slurmd -D >"$work/slurmd.log" 2>&1 &
await 60 node_is_idle
sinfo --version

"$here/submit.sh" "$sweep" "$shards" "$work/out" >/dev/null
await 900 queue_is_empty
squeue --states=all --array --sort=j,i --format='%.6i %.12j %T' | tee "$work/jobs"
cat "$work/out/logs/merge.log"
[ "$(grep -c COMPLETED "$work/jobs")" = $((shards + 1)) ]

if [ -d "$sweep" ]; then run=("$sweep/run"); else run=(oxide-pipeline run "$sweep"); fi
"${run[@]}" --out "$work/whole" >"$work/whole.log" 2>&1
python3 - "$work/out/merged/report.json" "$work"/whole/*/report.json <<'EOF'
import json, sys

def rows(path):
    return [
        (row["name"], row["variant"], row["failure"], [(it["name"], it["verdict"], it["checks"]) for it in row["contestants"]])
        for row in json.load(open(path))["rows"]
    ]

merged, whole = map(rows, sys.argv[1:])
if merged != whole:
    sys.exit(f"the merged report has {merged}, but a run without shards has {whole}")
print(f"the merged report has the same {len(merged)} rows as a run without shards")
EOF

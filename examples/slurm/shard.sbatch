#!/bin/sh
# One task of the array: sbatch --array=1-SHARDS shard.sbatch SWEEP SHARDS OUT
#SBATCH --job-name=oxide-shard
#SBATCH --requeue
set -eu
sweep=$1
# SLURM_ARRAY_TASK_COUNT would be wrong when only some tasks are submitted again.
shards=$2
out=$3

# Runs that share a temporary folder take turns, which tasks on different GPUs of a node need not do.
if [ -n "${SLURM_JOB_GPUS:-}" ]; then
  TMPDIR="${TMPDIR:-/tmp}/oxide-$(id -u)-gpu-$SLURM_JOB_GPUS"
  export TMPDIR
  mkdir -p "$TMPDIR"
fi

if [ -d "$sweep" ]; then set -- "$sweep/run"; else set -- oxide-pipeline run "$sweep"; fi
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume --jobs "${SLURM_CPUS_ON_NODE:-1}" \
  --out "$out/shards/$SLURM_ARRAY_TASK_ID"

#!/bin/sh
# Runs after the array, and needs no GPU: sbatch --dependency=afterany:ARRAY merge.sbatch SWEEP OUT
#SBATCH --job-name=oxide-merge
set -eu
sweep=$1
out=$2

if [ -d "$sweep" ]; then PATH=$sweep/bin:$PATH; fi
exec oxide-pipeline merge "$out/shards" -o "$out/merged"

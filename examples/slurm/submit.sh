#!/bin/sh
# submit.sh SWEEP SHARDS OUT [SBATCH FLAG..]
# Submits a job array that runs the sweep, which is a config or a pack, and a job that merges its reports into
# OUT/merged. The flags go to the array. Prints the ids of both jobs. Submit again to run what did not finish.
set -eu
[ $# -ge 3 ] || { echo "usage: $0 CONFIG|PACK SHARDS OUT [SBATCH FLAG..]" >&2; exit 2; }
here=$(dirname -- "$(readlink -f -- "$0")")
sweep=$(realpath -e -- "$1")
shards=$2
out=$(realpath -m -- "$3")
shift 3

mkdir -p "$out/logs"
array=$(sbatch --parsable --array="1-$shards" --output="$out/logs/shard-%a.log" "$@" \
  "$here/shard.sbatch" "$sweep" "$shards" "$out")
array=${array%%;*}
# afterany, so that a shard that failed is reported instead of holding the merge back for ever.
merge=$(sbatch --parsable --dependency="afterany:$array" --output="$out/logs/merge.log" \
  "$here/merge.sbatch" "$sweep" "$out")
echo "$array ${merge%%;*}"

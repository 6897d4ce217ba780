# shellcheck shell=bash
# Sourced by lit tests of what a stage depends on. Each command runs c.yaml, in the current folder, into out/.
export OXIDE_STAGE_CACHE="$PWD/stage-cache"

run_logged() {
  oxide-pipeline run c.yaml --out out --explain "$@" 2> log || { cat log; return 1; }
}

# hits STAGE [ARGUMENT..]
hits() {
  run_logged "${@:2}" && { grep -q "] $1: cached" log || { cat log; return 1; }; }
}

# runs STAGE REASON [ARGUMENT..]: REASON is a pattern for what --explain says.
runs() {
  run_logged "${@:3}" && { { grep -q "] $1: done" log && grep -qE "$2" log; } || { cat log; return 1; }; }
}

# swap FILE OLD NEW: an edit that keeps the time stamp, and the size if the words are as long.
swap() {
  grep -qF "$2" "$1" && cp -p "$1" swapped && sed "s/$2/$3/" swapped > "$1" && touch -r swapped "$1" && rm swapped
}

# shellcheck shell=bash
# Read by each page's shell. A new package gets our versions of crates, which other tests have built already.
cargo() {
  command cargo "$@" || return
  if [[ ${1-} == oxide && ${2-} == new ]]; then cp "${BASH_SOURCE[0]%/*}/../../Cargo.lock" "$3"; fi
}

# shellcheck shell=bash
# Completion of oxide-pipeline for bash. The program says what fits.
_oxide_pipeline() {
  local kind typed word
  COMPREPLY=()
  {
    read -r kind
    IFS= read -r typed
    # Bash replaces only $2: what follows the last '=' or open quote.
    while IFS=$'\t' read -r word _; do COMPREPLY+=("${word:${#typed}-${#2}}"); done
  } < <("${1/#\~\//$HOME/}" __complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
  case $kind in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    *) if [[ ${COMPREPLY[0]-} == *[.=] ]]; then compopt -o nospace; fi ;;
  esac
}
complete -F _oxide_pipeline oxide-pipeline

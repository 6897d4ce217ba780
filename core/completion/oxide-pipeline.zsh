#compdef oxide-pipeline
# Completion of oxide-pipeline for zsh. The program says what fits.
_oxide-pipeline() {
  local program=${${(Q)words[1]}/#\~\//$HOME/}
  local -a lines offers unfinished finished
  lines=("${(@f)$($program __complete "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)}")
  case $lines[1] in
    files) compset -P '*='; _files ;;
    folders) compset -P '*='; _files -/ ;;
    words)
      offers=("${(@)${(@)lines[3,-1]%$'\t'}/$'\t'/:}")
      unfinished=(${(M)offers:#[^:]#[.=](|:*)})
      finished=(${offers:|unfinished})
      _describe oxide-pipeline finished -- unfinished -S ''
      ;;
  esac
}

# It is either found on $fpath, or sourced.
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
  _oxide-pipeline "$@"
else
  compdef _oxide-pipeline oxide-pipeline
fi

# Completion of oxide-pipeline for fish. The program says what fits.
function __oxide_pipeline_ask
    set -l program (string replace -r '^~/' "$HOME/" -- (commandline -opc)[1])
    command -q $program; or return 1
    set -g __oxide_pipeline_answer (command $program __complete (commandline -cp | string collect) 2>/dev/null)
    test "$__oxide_pipeline_answer[1]" = words
end

# Where the program has no words, fish completes paths.
complete -c oxide-pipeline -e
complete -c oxide-pipeline -n __oxide_pipeline_ask -f -a '$__oxide_pipeline_answer[3..]'

# fish completion for labrun. The program works out the candidates.

function __labrun_candidates
    set -l before (commandline --current-process --cut-at-cursor --tokenize)
    set -l word (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~/' $HOME/ -- $before[1])
    set -l line (string join " " -- (string escape -- $before) "$word")
    set -l answer ($program __complete fish $line 2>/dev/null)
    switch "$answer[1]"
        case files
            # What fish offers for a command that it does not know, which also suits --flag=FILE.
            complete --do-complete "__labrun_unknown $word"
        case folders
            __fish_complete_directories $word
        case words
            string join \n -- $answer[2..]
    end
end

complete --command labrun --no-files --arguments '(__labrun_candidates)'

function __jackdaw_candidates
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] complete -- $words[2..] "$current" 2>/dev/null
end

complete -c jackdaw -f -n 'count (__jackdaw_candidates) >/dev/null' -a '(__jackdaw_candidates)'

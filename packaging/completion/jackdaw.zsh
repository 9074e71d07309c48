#compdef jackdaw

_jackdaw() {
    local -a found
    found=(${(f)"$(${~words[1]} complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    compadd -a found || _files
}

if [[ $funcstack[1] == _jackdaw ]]; then
    _jackdaw
else
    compdef _jackdaw jackdaw
fi

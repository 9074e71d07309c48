# shellcheck shell=bash
# For the parts of bench/run that call the judge.

# The judge plants faults in the sources, so a part unpacks its own from the corpus's tarballs.
unpack() {
    manifest=$ROOT/bench/gen/$1
    mkdir sources
    ln -s "$CORPUS/.cache" sources/
    "$ROOT/bench/gen/fetch-corpus" "$manifest" sources >/dev/null
}

# judge NAME OPTION... keeps the suites in the folder NAME.
judge() {
    echo "judge ${*:2}"
    "$ROOT/bench/gen/judge" --jackdaw "$ROOT/build/jackdaw" --keep "$1" \
        ${manifest:+--corpus "$manifest" sources} "${@:2}"
}

#!/bin/bash
# grade.sh N [FILE [OPTIONS]]: checks FILE, by default the starter, as an answer to lab N.
# It needs cvtsim on PATH, and exits as cvtsim does: 0 right, 1 wrong, 2 it could not be checked.
set -euo pipefail

labs=$(dirname "$0")
n=${1:-}
design=(--config "$labs/lab$n.ini" --rtl "${2:-$labs/starters/lab$n.sv}" "${@:3}")

# Any other option, such as --waive, --range or --round, could make a wrong answer pass.
allowed='--json|--junit|--html|--wave|--jobs|--timeout|--cache|--top|--rtl'
set -- "${@:3}"
while (($#)); do
    if [[ ! ${1%%=*} =~ ^($allowed)$ ]]; then
        echo "The grader does not take $1: a lab is solved with no waiver and under its own rules." >&2
        echo "It takes ${allowed//|/, }." >&2
        exit 2
    fi
    [[ $1 == *=* || $# == 1 ]] || shift
    shift
done

report=$(mktemp)
trap 'rm -f "$report"' EXIT

# gloss PATTERN TEXT: cvtsim puts the options or the op that fit a design between backquotes.
gloss() {
    if grep -q "\`[^\`]*$1[^\`]*\`" "$report"; then echo "$2"; fi
}

check() {
    echo "\$ cvtsim $* ${design[*]}"
    local status=0
    cvtsim "$@" "${design[@]}" | tee "$report" || status=$?
    echo
    if ((status == 1)); then
        echo "Lab $n is not solved yet."
        gloss '--scale ' "A --scale that fits your design means that its bias is wrong."
        gloss '--round ' "A --round that fits your design names the way in which it rounds now."
        gloss '-nozero_to' "A -nozero source fits your design: it gives an exponent field of 0 a hidden 1 too."
    elif ((status == 2)); then
        echo "Lab $n could not be graded. Mend what is reported above; the grader accepts no --waive."
    fi
    ((status == 0)) || exit "$status"
}

case $n in
1) check sweep e2m1_to_bf16 ;;
2 | 3 | 4) check sweep bf16_to_e4m3fnuz ;;
5)
    check sweep bf16_to_e4m3fnuz
    check prove bf16_to_e4m3fnuz
    ;;
6)
    check sim f32_to_e4m3fnuz --suite uniform --count 100000
    check prove f32_to_e4m3fnuz
    ;;
7) check check bf16_to_mxe2m1 ;;
8) check check ;;
*)
    echo "Name a lab from 1 to 8, as in: make lab N=3" >&2
    exit 2
    ;;
esac
echo "Lab $n is solved."

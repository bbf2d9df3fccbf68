#!/bin/bash
# grade.sh N [FILE [OPTIONS]]: checks FILE, by default the starter, as an answer to lab N.
# It needs cvtsim on PATH, and exits as cvtsim does: 0 right, 1 wrong, 2 it could not be checked.
set -eu

labs=$(dirname "$0")
n=${1:-}
design=(--config "$labs/lab$n.ini" --rtl "${2:-$labs/starters/lab$n.sv}" "${@:3}")

check() {
    echo "\$ cvtsim $* ${design[*]}"
    local status=0
    cvtsim "$@" "${design[@]}" || status=$?
    echo
    if ((status == 1)); then
        echo "Lab $n is not solved yet. Any options that were found to fit describe the mistake:"
        echo "--scale is a wrong bias, and --round another way of rounding."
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

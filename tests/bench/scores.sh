#!/bin/bash
# The fault score of the published suite, and for CDNA3 that of as many uniform random vectors.
set -euo pipefail
report=$(mktemp)
trap 'rm -f "$report"' EXIT

score() {
    cvtsim mutate "$@" --json "$report" >/dev/null || (($? == 1))
    jq -r '"\(.killed) of \(.mutants - .equivalent)"' "$report"
}

printf '| unit | seed | vectors | published suite | uniform random |\n|---|--:|--:|--:|--:|\n'
for unit in cdna3 cdna4 ascend; do
    count=$(cat vectors/$unit/* | grep -vc '^//')
    for seed in "$@"; do
        faults=("$unit" --mutants 3200 --seed "$seed")
        uniform=
        [[ $unit != cdna3 ]] || uniform=$(score "${faults[@]}" --suite uniform --count "$count")
        echo "| $unit | $seed | $count | $(score "${faults[@]}" --vectors vectors/$unit) | $uniform |"
    done
done

#!/bin/bash
# digests.sh [OPS]: the model's digest of every input of each instruction, against an H100's.
set -euo pipefail
recording=$(dirname "$0")/../oracles/h100_kit/digests.txt
kit=$(mktemp -d)
trap 'rm -r "$kit"' EXIT
cvtsim kit sm_90 --every-input -o "$kit" ${1:+--ops "$1"} >/dev/null

name='' status=0
while read -r word first count digest; do
    if [[ $word == '#sweep' ]]; then
        inputs=$((inputs + 16#$count)) sum=$((sum + 16#$digest))
        continue
    fi
    if [[ $name ]]; then
        printf -v line '%s %d %016X' "$name" "$inputs" "$sum"
        if grep -qxF "$line" "$recording"; then
            echo "$line agrees"
        else
            echo "$line DIFFERS" && status=1
        fi
    fi
    name=$first inputs=0 sum=0
done < <(grep -E '^#(instruction|sweep|end)' "$kit/vectors.txt")
exit $status

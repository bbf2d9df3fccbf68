#!/bin/bash
# submit.sh SHARDS ARGUMENTS...: runs `cvtsim ARGUMENTS...` as a Slurm job array, waits for it, and
# merges the shards into report.json and report.xml. The exit status is that of one whole run.
set -u
shards=${1:?usage: submit.sh SHARDS COMMAND OP [options]}
shift
reports=()
for ((i = 0; i < shards; i++)); do reports+=("shard-$i.json"); done
rm -f report.json report.xml "${reports[@]}"

# sbatch fails if any shard does, so its status is left for merge to explain.
sbatch --wait --array="0-$((shards - 1))" "$(dirname "$0")/shard.sbatch" "$shards" "$@"
exec cvtsim merge "${reports[@]}" --json report.json --junit report.xml

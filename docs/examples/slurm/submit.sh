#!/bin/bash
# submit.sh SHARDS ARGUMENTS...: runs `cvtsim ARGUMENTS...` as a Slurm job array, waits for it, and
# merges the shards into report.json and report.xml. The exit status is that of one whole run.
set -u
shards=${1:?usage: submit.sh SHARDS COMMAND OP [options]}
shift
rm -f report.json report.xml

# sbatch fails if any shard does, so its status is left for merge to explain.
job=$(sbatch --parsable --wait --array="0-$((shards - 1))" "$(dirname "$0")/shard.sbatch" "$@")
exec cvtsim merge "shard-${job%%;*}"-*.json --json report.json --junit report.xml

#!/bin/bash
#SBATCH --job-name=cvtsim
#SBATCH --output=shard-%a.log
# shard.sbatch SHARDS ARGUMENTS...: one shard of `cvtsim ARGUMENTS...`, in an array that counts from
# 0. SHARDS is given because an index that is submitted again comes in an array of its own size.
# cvtsim uses the cores that Slurm gives the task.
exec cvtsim "${@:2}" --shard "$SLURM_ARRAY_TASK_ID/$1" --json "shard-$SLURM_ARRAY_TASK_ID.json"

#!/bin/bash
#SBATCH --job-name=cvtsim
#SBATCH --output=shard-%a.log
# One shard of `cvtsim ARGUMENTS...`, in an array that counts from 0. cvtsim uses the cores that
# Slurm gives the task.
exec cvtsim "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --json "shard-$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.json"

#!/bin/bash
#SBATCH --job-name=footfall
#SBATCH --array=1-20
#SBATCH --cpus-per-task=8
#SBATCH --time=01:00:00
#SBATCH --requeue

# An example job for Slurm: copy it, and change the batch and, in both places, the 20 shards. A task
# that is cut short goes on where it stopped.
#   job=$(sbatch --parsable slurm-array.sh)
#   sbatch --array=1 --dependency="afterany:$job" slurm-array.sh merge

batch=(footfall batch scenes/hall.toml --runs 500 --sweep "crowd.visitors.count=600,1200")

if [[ ${1:-} == merge ]]; then
  exec "${batch[@]}" --out results/study --merge results/shards/*
fi
exec "${batch[@]}" --out "results/shards/$SLURM_ARRAY_TASK_ID" \
  --shard "$SLURM_ARRAY_TASK_ID/20"

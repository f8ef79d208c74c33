#!/bin/sh
# Unmixes a folder on a Slurm cluster:
#
#   sbatch scripts/unmix.sbatch TASKS /path/to/unmix FOLDER --out DIR [the options of unmix batch]
#
# This job learns the spectra once. It then submits an array of TASKS jobs that share out the files,
# and a last job that finishes whatever is missing and writes summary.csv and index.html.
# Change the resources below to suit your site: all three steps get them.
#
#SBATCH --job-name=unmix
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --time=04:00:00
set -eu

tasks=$1
unmix=$2
shift 2
batch() { "$unmix" batch "$@" --threads "${SLURM_CPUS_PER_TASK:-1}"; }

case ${UNMIX_STEP:-learn} in
  learn)
    batch "$@" --learn-only
    array=$(UNMIX_STEP=shard sbatch --parsable --array="1-$tasks" "$0" "$tasks" "$unmix" "$@")
    UNMIX_STEP=merge sbatch --dependency="afterany:${array%%;*}" "$0" "$tasks" "$unmix" "$@"
    ;;
  shard) batch "$@" --shard "$SLURM_ARRAY_TASK_ID/$tasks" ;;
  merge) batch "$@" ;;
esac

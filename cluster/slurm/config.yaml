# A Snakemake profile. Add your --account and --partition to the sbatch line.
executor: cluster-generic
cluster-generic-submit-cmd: sbatch --parsable --cpus-per-task={threads} --mem={resources.mem_mb} --time=60 --output=.snakemake/slurm-%j.log
cluster-generic-cancel-cmd: scancel
jobs: 100

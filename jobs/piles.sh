#!/usr/bin/env bash
# More piles than the paper could afford, in results/piles/ under the working directory: three and
# four piles of up to 100 exactly, and 2 to 16 piles of 100 by simulation. What is finished is
# skipped.
# shellcheck source=jobs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

if (($#)); then
    echo "usage: $0" >&2
    exit 2
fi
"$root/jobs/setup.sh"
folder=results/piles
mkdir -p "$folder"

for name in three four; do
    config=$root/jobs/piles/$name.ini
    launch exact --config "$config"
    # Small and large piles, in every residue of the game's period.
    launch simulate --config "$config" --n 1,6,19,40,100 --games 1e5 -o "$folder/$name-sample.h5"
done
for piles in {02..16}; do
    launch simulate --config "$root/jobs/piles/many-16.ini" --piles "$((10#$piles))" \
        -o "$folder/many-$piles.h5"
done

echo "Writing the report" >&2
"$analyze" report "$folder"/{three,four}{,-sample}.h5 "$folder"/many-*.h5 \
    --title "Imperfect play in Nim: more piles" \
    --append "$root/docs/findings.md" -o "$folder/report.html"
echo "The report is $PWD/$folder/report.html"

#!/usr/bin/env bash
# Times each command on its usual input and on ten times as much. The districts are generated, so nothing was tuned to them.
# Needs hyperfine.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release
burrow=$PWD/target/release/burrow work=$(mktemp -d)
trap "rm -r '$work'" EXIT
cd "$work"

mkdir 1 10
for seed in {1..5}; do
    "$burrow" generate 1/$seed.ron --seed 900$seed >/dev/null
    # Copies that differ in name and timer.
    for copy in {0..9}; do
        sed -E "s/name: \"/&$copy /; s/timer: [0-9]+/timer: $((31 + copy))/" 1/$seed.ron >10/$copy$seed.ron
    done
done
for size in 1 10; do
    "$burrow" playtest 1 --runs $((20 * size)) --replays runs$size >/dev/null
    cp -r $size changed$size && sed -i -E 's/enemy_speed: [0-9.]+/enemy_speed: 1.01/' changed$size/*.ron
    awk -v side=$((size == 1 ? 21 : 67)) 'BEGIN {
        for (y = 0; y < side; y++) for (x = 1; x <= side; x++) printf "%s%s", (x * y % 3 ? "." : "#"), (x < side ? "," : "\n") }' >maze$size.csv
done

both() {
    hyperfine -N --runs 3 --export-csv times.csv "$burrow $2" "$burrow $3" --ignore-failure >/dev/null 2>&1
    awk -F, -v name="$1" 'NR == 2 { usual = $4 } NR == 3 { printf "%-40s %8.1f ms %8.1f ms\n", name, usual * 1000, $4 * 1000 }' times.csv
}
both "check, 5 and 50 districts" "check 1" "check 10"
both "export, 5 and 50" "export 1" "export 10"
both "convert to a page, 5 and 50" "convert 1 page.html" "convert 10 page.html"
both "diff, 5 and 50" "diff 1 changed1" "diff 10 changed10"
both "import, 441 and 4,489 cells" "convert maze1.csv maze.ron --place centre" "convert maze10.csv maze.ron --place centre"
both "render, 32 and 101 pixels a tile" "render 1/1.ron out.png" "render 1/1.ron out.png --tile 101"
both "playtest, 1,000 and 10,000 runs" "playtest 1/1.ron" "playtest 1/1.ron --runs 10000"
both "testers, 100 and 1,000 runs" "testers 1 runs1" "testers 1 runs10"

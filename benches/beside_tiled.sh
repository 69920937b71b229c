#!/usr/bin/env bash
# Times the commands and the window beside Tiled's, on the same district in one run.
# Needs Debian's tiled, hyperfine, xvfb and xdotool.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --bins --examples
burrow=$PWD/target/release/burrow bare=$PWD/target/release/examples/bare_window
template=$PWD/assets/template.ron work=$(mktemp -d)
cp districts/05-core-vault.ron "$work/vault.ron"
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_RUNTIME_DIR=$work
mkdir -p config/mapeditor.org
printf '[Install]\nDisplayNews=false\nCheckForUpdates=false\n' >config/mapeditor.org/tiled.conf
Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp -noreset 3>display 2>/dev/null &
trap "kill $!; rm -r '$work'" EXIT
"$burrow" convert vault.ron vault.tmx

race() {
    QT_QPA_PLATFORM=offscreen hyperfine -N --warmup 5 --runs 60 --export-csv times.csv "$burrow $1" "$2" >/dev/null 2>&1
    awk -F, -v name="${1%% *}" 'NR == 2 { ours = $4 } NR == 3 {
        printf "%-7s median %.1f ms against %.1f ms: %.1f times faster\n", name, ours * 1000, $4 * 1000, $4 / ours }' times.csv
}
race "convert vault.tmx ours.json" "tiled --export-map json vault.tmx theirs.json"
race "check vault.ron" "tiled --export-map json vault.tmx theirs.json"
race "render vault.ron ours.png" "tmxrasterizer vault.tmx theirs.png"

export DISPLAY=:$(cat display)
nanoseconds_on_cpu() { cat /proc/"$1"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum }'; }
ROUNDS=21
window() {
    local title=$1 start pid before
    shift
    start=$(date +%s%N)
    "$@" 2>/dev/null &
    pid=$!
    until xdotool search --onlyvisible --pid $pid >/dev/null 2>&1; do
        kill -0 $pid
        sleep 0.004
    done
    echo $((($(date +%s%N) - start) / 1000000)) >>"$title.ms"
    if ((round == ROUNDS)); then
        sleep 3
        before=$(nanoseconds_on_cpu $pid)
        sleep 10
        awk -v title="$title" -v ms="$(sort -n "$title.ms" | sed -n $((ROUNDS / 2 + 1))p)" -v cpu=$(($(nanoseconds_on_cpu $pid) - before)) \
            '/VmRSS/ { printf "%-7s shows in %d ms, idles at %.3f %% of a core, holds %d MiB\n", title, ms, cpu / 1e8, $2 / 1024 }' /proc/$pid/status
    fi
    kill $pid
    wait $pid || true
}
# In turns, so that a slow spell of the machine falls on all three.
for ((round = 1; round <= ROUNDS; round++)); do
    window Burrow "$burrow" vault.ron
    window Tiled tiled --new-instance vault.tmx
    window Bare "$bare"
done

# The game's clock against the wall's, under software OpenGL: R ends the run and keeps its replay.
"$burrow" play "$template" --replays runs 2>/dev/null &
pid=$!
window=$(xdotool search --sync --onlyvisible --name Burrow)
xdotool windowsize "$window" 1366 768 windowfocus --sync "$window" sleep 1 key Up sleep 10 key r sleep 0.5
kill $pid
echo "Ten seconds of play: $("$burrow" replay "$template" runs/*.replay || true)"

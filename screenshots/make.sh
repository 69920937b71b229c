#!/usr/bin/env bash
# Retakes every picture here from the real window.
# Needs Debian's xvfb, xdotool, x11-apps, imagemagick and chromium, and `npm install` in tests/browser.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release
burrow=$PWD/target/release/burrow out=$PWD/screenshots work=$(mktemp -d)
cp -r districts assets/samples "$work"
cd "$work"
Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp -noreset 3>display 2>/dev/null &
server=$! app=
trap 'kill $app $server; rm -r "$work"' EXIT
sleep 1
export DISPLAY=:$(cat display) XDG_DATA_HOME=$work/data

start() {
    [ -z "$app" ] || { kill "$app"; wait "$app" || true; }
    rm -rf data && mkdir -p data/burrow && echo '(welcomed: true, muted: true)' >data/burrow/preferences.ron
    "$burrow" "$@" &
    app=$!
    window=$(timeout 15 xdotool search --sync --onlyvisible --name Burrow)
    xdotool windowsize "$window" 1366 768 windowfocus --sync "$window" mousemove 560 755 sleep 1
}
keys() { for key; do xdotool key "$key" sleep 0.25; done; }
click() { xdotool mousemove "$1" "$2" sleep 0.15 click 1 sleep 0.25; }
point() { xdotool mousemove $((327 + 29 * $1)) $((104 + 29 * $2)) sleep 0.12; }
stroke() { point "$1" "$2"; xdotool mousedown 1; point "$3" "$4"; xdotool mouseup 1 sleep 0.2; }
away() { xdotool mousemove 560 755 sleep 0.5; }
shot() { xwd -root -silent | convert xwd:- -strip "$out/$1.png"; }
frames=1000
frame() { frames=$((frames + 1)) && xwd -root -silent >"frame$frames.xwd"; }
hold() { for ((i = 0; i < $1; i++)); do frame; done; }

start districts/05-core-vault.ron
keys 1 && away && shot editor

start districts/02-coolant-rings.ron
stroke 10 12 10 12
keys ctrl+5 && away && shot problems

start districts/04-prism-transit.ron
keys 8 F5 Up && sleep 0.4 && keys Left && sleep 0.5 && keys Up && sleep 0.4 && keys Left && sleep 1.1 && shot play

start districts/03-thermal-foundry.ron
keys ctrl+2 && sleep 3 && click 1116 315 && sleep 4 && away && shot playtest
keys ctrl+4 && sleep 6 && shot campaign

# The wand takes the run of vents that holds the file's first rhythm.
start districts/03-thermal-foundry.ron
vent=$(sed -n '/rhythms:/,$p' districts/03-thermal-foundry.ron | grep -oP -m1 'x: \K\d+, y: \d+' | head -1 | tr -d ',y:')
keys w ctrl+7 && stroke $vent $vent && point $vent && sleep 0.5 && shot rhythms

BURROW=$burrow node "$out/phone.mjs"
convert before.png after.png +append -resize 50% -strip "$out/phone.png"

start blocks samples/mercury-gate.txt
click 120 148 && away && shot blocks

start districts/01-power-junction.ron
hold 4
for tile in "7 9" "7 8"; do point $tile; hold 2; done
stroke 7 8 7 8 && sleep 0.3 && hold 12
keys ctrl+z && hold 4
keys g h
for tile in "5 5" "3 9" "5 13"; do point $tile; frame; stroke $tile $tile; hold 2; done
keys 1 && away && hold 8
keys 1 F8
for _ in {1..40}; do frame; sleep 0.06; done
convert -delay 14 -loop 0 frame*.xwd -resize 900x +dither +remap -layers Optimize "$out/loop.gif"

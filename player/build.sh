#!/usr/bin/env bash
# Builds assets/player.html. With --check it changes nothing, and fails if that file is stale.
# It needs rustup and micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/tools

target=$(realpath -m "${CARGO_TARGET_DIR:-target}/player")
options=(--locked -p burrow-player --target wasm32-unknown-unknown --target-dir "$target")

# The standard library is built too, for size and with no panic messages, which would hold this checkout's paths.
RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zunstable-options -Cpanic=immediate-abort -Clink-arg=-zstack-size=262144" \
    cargo build "${options[@]}" --profile player -Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size
wasm-opt --gufa -Oz --converge --strip-producers --strip-target-features \
    --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int \
    "$target/wasm32-unknown-unknown/player/burrow_player.wasm" -o "$target/player.wasm"

wasm=$(pigz -11 --zlib --processes 1 <"$target/player.wasm" | base64 | tr -d '\n')
script=$(esbuild --minify --format=esm player/page/player.js)
style=$(esbuild --minify player/page/style.css)
page=$(sed 's/^ *//' player/page/page.html)
page=${page/'{{wasm}}'/"$wasm"}
page=${page/'{{script}}'/"$script"}
printf '%s\n' "${page/'{{style}}'/"$style"}" >"$target/player.html"

if [ "${1:-}" != --check ]; then
    cp "$target/player.html" assets/player.html
elif cmp -s "$target/player.html" assets/player.html; then
    cargo clippy "${options[@]}" -- -D warnings
else
    echo "assets/player.html is stale: run player/build.sh and commit it." >&2
    exit 1
fi

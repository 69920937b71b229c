#!/usr/bin/env bash
# Builds the release archive for the system that it runs on, into target/dist. It needs jq.
set -euo pipefail
cd "$(dirname "$0")/.."

host=$(rustc -vV | sed -n 's/^host: //p')
metadata=$(cargo metadata --locked --format-version 1 --filter-platform "$host")
query() { jq -r "$@" <<<"$metadata" | tr -d '\r' | tr '\\' /; }
version=$(query '.packages[] | select(.name == "burrow") | .version')
target=$(query .target_directory)
name=burrow-$version-$host
folder=$target/dist/$name
rm -rf "$folder" "$folder.zip"
mkdir -p "$folder"

# The licence of every crate that is in the program, with the texts that it comes with.
third_party_licences() {
    local used crate number licence manifest
    used=$(cargo tree --locked --edges normal,no-proc-macro --prefix none | tr -d '\r')
    query '.packages[] | select(.source) | [.name, .version, .license, .manifest_path] | join("|")' |
        while IFS='|' read -r crate number licence manifest; do
            grep -q "^$crate v$number" <<<"$used" || continue
            printf '\n\n===== %s %s: %s =====\n\n' "$crate" "$number" "$licence"
            find "$(dirname "$manifest")" -maxdepth 3 -type f \
                \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -path '*/fonts/*.txt' \) -exec cat {} +
        done
}
cp -R README.md CHANGELOG.md LICENSE-* assets/fonts/LICENSE-* docs districts "$folder"
mkdir "$folder/screenshots"
cp screenshots/*.png screenshots/*.gif "$folder/screenshots"
third_party_licences >"$folder/LICENSE-THIRD-PARTY.txt"

case $host in
*linux*)
    cargo build --locked --release
    cp "$target/release/burrow" packaging/burrow.desktop packaging/burrow.png "$folder"
    tar -C "$target/dist" -czf "$folder.tar.gz" "$name"
    ;;
*windows*)
    llvm-rc -no-preprocess -fo "$target/icon.res" packaging/burrow.rc
    for program in burrow burrow-editor; do
        # With the C runtime inside it, the program needs no installer.
        RUSTFLAGS="-C target-feature=+crt-static" \
            cargo rustc --locked --release --features launcher --bin $program -- -C "link-arg=$target/icon.res"
        cp "$target/release/$program.exe" "$folder"
    done
    (cd "$target/dist" && 7z a "$name.zip" "$name")
    ;;
*darwin*)
    cargo build --locked --release --features launcher
    app=$folder/Burrow.app/Contents
    mkdir -p "$app/MacOS" "$app/Resources"
    cp "$target/release/burrow" "$target/release/burrow-editor" "$app/MacOS"
    cp packaging/burrow.icns "$folder"/LICENSE-* "$app/Resources"
    sed "s/VERSION/$version/" packaging/Info.plist >"$app/Info.plist"
    # An app must have some signature to run on Apple's processors.
    codesign --force --deep --sign - "$folder/Burrow.app"
    ditto -c -k --keepParent "$folder" "$folder.zip"
    ;;
*)
    echo "There is no archive for $host." >&2
    exit 1
    ;;
esac
rm -r "$folder"
ls "$folder".*

#!/usr/bin/env bash
# Makes the pictures and sounds of ../words from the sources beside this script. `./x art` runs it, with rsvg-convert,
# pngquant and make_sounds on PATH.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
words=../words
mkdir -p "$words"/{Images,SFX,Backgrounds}
style=$(mktemp --suffix=.css)
trap 'rm "$style"' EXIT

# Draws an SVG file, or only its top-level group of this id.
draw() {
  local source=$1 picture=$2 id=${3:-}
  echo "${id:+svg > g:not(#$id) { display: none \}}" >"$style"
  rsvg-convert --stylesheet "$style" "$source" | pngquant --nofs --strip --speed 1 96 - >"$words/$picture.png"
}

for source in characters/*.svg; do
  for part in body jaw head; do draw "$source" "Images/$(basename "$source" .svg)_$part" $part; done
done
for id in $(sed -n 's/^<g id="\([a-z_]*\)".*/\1/p' effects.svg); do draw effects.svg "Images/$id" "$id"; done
for source in backgrounds/*.svg; do draw "$source" "Backgrounds/$(basename "$source" .svg)"; done
make_sounds "$words"

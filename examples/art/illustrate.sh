#!/usr/bin/env bash
# Draws the manual's comic strip into the folder given. `./x art` runs it, with comic, rsvg-convert and pngquant on PATH.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# rsvg-convert reads pictures only from below the drawing.
cp -r "$(dirname "${BASH_SOURCE[0]}")/../words" "$scratch"
comic words dragon eat broccoli forest 0.25 1.05 1.9 2.7 3.2 4.3 >"$scratch/comic.svg"
rsvg-convert --width 1400 "$scratch/comic.svg" | pngquant --nofs --strip - >"$1/comic.png"

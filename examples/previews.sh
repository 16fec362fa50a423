#!/usr/bin/env bash
# Exports the example film, and writes a preview for each part of the game and a page that links them all, with the gfc
# on PATH.
# The argument is the folder to write them in.
set -euo pipefail
game=$(dirname "$0")
out=${1:?usage: previews.sh FOLDER}

gfc export "$game/film/lighthouse.axi" -o "$out/watch"
gfc preview "$game/film/lighthouse.axi" -o "$out/film.html"
gfc preview "$game/scenes/hal111p.sif" -o "$out/scene.html"
gfc preview "$game/movies/arrival.movie" -o "$out/movie.html"
gfc animate --dictionary "$game/words" -o "$out/story.html" \
  "The dragon ate the broccoli in the forest." "The robot greeted the dragon on the moon." "The cat danced."
gfc preview "$game/monsters/cellar.sbl" -o "$out/monsters.html"
cp "$game/previews.html" "$out/index.html"

#!/usr/bin/env bash
# Checks, builds and runs the example game with the gfc on PATH. The argument is the folder to build into.
set -euo pipefail
game=$(dirname "$0")
out=${1:?usage: demo.sh FOLDER}

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

show gfc check "$game"
show gfc build "$game" -o "$out"
(cd "$out" && printf '  %s\n' */*)
show gfc run "$game/movies/arrival.movie" --at 5
show gfc run "$game/scripts/keeper.sba" --patient "$game/scripts/gull.sba"
show gfc run "$game/monsters/crab.sbl" --count 3 --ticks 150

#!/usr/bin/env bash
# Sets up the pinned toolchain on first use, then drives the CMake presets.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
toolchains=${GFC_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/gfc}

usage() {
  cat <<'END'
usage: ./x COMMAND [ARGUMENTS]
  demo     build gfc, then check, build, test and run the example game
  test     build and run the tests (arguments go to ctest: ./x test -R Movie)
  build    build build/release/bin/gfc and the libraries in build/release/lib (or the targets named)
  bench    measure gfc against hand-written C and against gcc
  agree    compare an engine with the interpreter on generated programs (./x agree jit 20000)
  docs     write the manual's generated pages again
  art      make the example dictionary's pictures and sounds again, and the manual's pictures of it
  lint     run clang-format and clang-tidy
  format   apply clang-format
The toolchain is kept in $GFC_TOOLCHAINS (default ~/.cache/gfc).
END
}

# Prints the folder of the environment that cmake/environments/$1.txt describes, creating it if need be.
environment() {
  local packages prefix installer
  packages=$(grep -v '^#' "cmake/environments/$1.txt")
  prefix="$toolchains/$1-$(cksum <<<"$packages" | cut -d' ' -f1)"
  if [[ ! -e $prefix/.complete ]]; then
    if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
      echo "x: the toolchain comes from conda-forge, and none of micromamba, mamba and conda is on PATH." >&2
      echo "   Install one (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html)," >&2
      echo "   or build against your own packages as docs/building.md describes." >&2
      return 2
    fi
    echo "x: installing the $1 environment in $prefix" >&2
    rm -rf "$prefix"
    # shellcheck disable=SC2086 # one package a word
    "$installer" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge $packages >&2 || return
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# Prints the folder of the npm packages that the tests run, installing them if need be.
node_packages() {
  local prefix
  prefix="$toolchains/npm-$(cksum <tests/tools/package-lock.json | cut -d' ' -f1)"
  if [[ ! -e $prefix/.complete ]]; then
    echo "x: installing the tests' npm packages in $prefix" >&2
    mkdir -p "$prefix"
    cp tests/tools/package.json tests/tools/package-lock.json "$prefix"
    npm ci --prefix "$prefix" --ignore-scripts --no-audit --no-fund --no-update-notifier >&2 || return
    touch "$prefix/.complete"
  fi
  echo "$prefix/node_modules"
}

build() {
  GFC_BUILD_ENV=$(environment build)
  GFC_ANTLR_ENV=$(environment antlr)
  export GFC_BUILD_ENV GFC_ANTLR_ENV PATH="$GFC_BUILD_ENV/bin:$PATH"
  # Lets checkouts in different folders share compiled objects.
  export CCACHE_BASEDIR=$PWD
  local configured=build/release/.toolchain toolchain="$PWD $GFC_BUILD_ENV $GFC_ANTLR_ENV"
  if [[ ! -e $configured || $(<$configured) != "$toolchain" ]]; then
    cmake --preset release --fresh --log-level=WARNING
    echo "$toolchain" >$configured
  fi
  cmake --build --preset release --parallel "$(nproc)" --target "$@"
}

command=${1:-}
shift || true
case $command in
  demo) build gfc comic moths; PATH="$PWD/build/release/bin:$PATH" examples/demo.sh build/demo ;;
  test) build all; NODE_PATH=$(node_packages); export NODE_PATH; ctest --preset release --parallel "$(nproc)" "$@" ;;
  build) if (($# > 0)); then build "$@"; else build gfc gfc_library; fi ;;
  bench) build gfc_bench; build/release/bin/gfc_bench "$@" ;;
  agree) build gfc_agree; build/release/bin/gfc_agree "$@" ;;
  docs) build gfc_tests; GFC_WRITE_DOCS=1 build/release/bin/gfc_tests --gtest_filter='Manual.Generated*' ;;
  art)
    tools=$(environment art)
    PATH="$tools/bin:$PWD/build/release/bin:$PATH"
    build make_sounds; examples/art/make.sh
    build comic; examples/art/illustrate.sh docs/images ;;
  lint | format) tools=$(environment lint); PATH="$tools/bin:$PATH" build "$command" "$@" ;;
  help | -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac

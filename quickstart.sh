#!/usr/bin/env bash
# ./quickstart.sh        builds fabricsim and writes the MiKANT study's figures under results/
# ./quickstart.sh test   builds it with its tests and runs them
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
# shellcheck source=cmake/packages.sh
source cmake/packages.sh

build() {
  cmake --preset "$1" --log-level=WARNING
  cmake --build --preset "$1" --parallel "$(nproc)"
}

case "$*" in
  "")
    install_missing "${program_packages[@]}"
    build release
    # Figs. 2 and 3 show two columns of one sweep.
    build/fabricsim run fig1 fig2 --out results >/dev/null
    build/fabricsim plot results/fig2.csv --figures path-length --name fig3 --out results
    echo "The figures are in $PWD/results, each also as .pdf and .svg:"
    printf '  results/%s\n' fig1.png fig2-success.png fig3-path-length.png
    ;;
  test)
    install_missing "${program_packages[@]}" "${test_packages[@]}"
    build test
    ctest --preset test --parallel "$(nproc)"
    ;;
  *)
    echo "usage: ./quickstart.sh [test]" >&2
    exit 2
    ;;
esac

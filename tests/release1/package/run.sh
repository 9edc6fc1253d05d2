#!/usr/bin/env bash
# Usage: run.sh BUILD_FOLDER
# Installs the build, and builds and runs programs that were written against release 1.
set -euo pipefail
build=$(realpath "${1:?give the build folder}")
source=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cmake --install "$build" --prefix prefix >/dev/null
cmake -S "$source" -B programs -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" --log-level=WARNING
cmake --build programs --parallel "$(nproc)" -- --quiet -k 0

{
  programs/examples/jacobi/jacobi torus:4x4
  programs/examples/own_router/own_router route wheel:6 --router nearest --from 0 --to 3 \
    --dead-switches 6 --format csv | cut -d, -f1-6
  programs/examples/own_router/own_router latency wheel:6 --routers nearest --traffic mirror \
    --loads 0.3 --format json | grep -o '"latency":[^,]*'
} | diff "$source/expected.txt" -

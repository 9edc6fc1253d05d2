#!/usr/bin/env bash
# Usage: run.sh BUILD_FOLDER SECONDS [TARGET...]
# Runs each fuzz target for that long. Inputs and findings are kept in BUILD_FOLDER/corpus.
set -euo pipefail
build=$(realpath "${1:?give the build folder, such as build/fuzz}")
seconds=${2:?give the seconds to run each target for}
shift 2
cd "$(dirname "${BASH_SOURCE[0]}")/seeds"
(($# > 0)) || set -- *
for target in "$@"; do
  echo "== $target"
  mkdir -p "$build/corpus/$target"
  "$build/tests/fuzz/${target}_fuzz" "$build/corpus/$target" "$target" -max_total_time="$seconds" \
    -seed=1 -max_len=1024 -timeout=10 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
    -artifact_prefix="$build/corpus/$target-"
done

#!/usr/bin/env bash
# Usage: run.sh SECONDS [TARGET...]
# Runs each fuzz target for that long. Inputs and findings are kept in build/fuzz/corpus.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/seeds"
build=../../../build/fuzz
seconds=${1:?give the seconds to run each target for}
shift
(($# > 0)) || set -- *

for target in "$@"; do
  echo "== $target"
  mkdir -p "$build/corpus/$target"
  "$build/tests/fuzz/${target}_fuzz" "$build/corpus/$target" "$target" -max_total_time="$seconds" \
    -max_len=1024 -timeout=10 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
    -artifact_prefix="$build/corpus/$target-"
done

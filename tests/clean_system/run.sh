#!/usr/bin/env bash
# Usage: run.sh RELEASE...
# As root: runs the README's two commands on the last commit, in a new minimal system of each Debian
# release, such as bookworm and trixie. All releases must give the same CSV for Fig. 2.
set -euo pipefail
source=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=cmake/packages.sh
source "$source/cmake/packages.sh"
: "${1:?give a Debian release, such as trixie}"
install_missing debootstrap git

# shellcheck disable=SC2016 # apt fills that in.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
: "${mirror:?apt knows no Debian mirror; run apt-get update first}"
eval "$(apt-config shell http_proxy Acquire::http::Proxy)"
export http_proxy

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
for release in "$@"; do
  echo "== $release"
  root=$work/$release
  debootstrap --variant=minbase "$release" "$root" "$mirror" >/dev/null
  git -C "$source" archive --prefix=fabricsim/ HEAD | tar -xC "$root"
  # The mounts vanish with their namespace, however the commands end.
  # shellcheck disable=SC2016 # The inner shell expands $1.
  unshare --mount bash -ec '
    mount -t proc proc "$1/proc"
    mount --rbind /dev "$1/dev"
    chroot "$1" env PATH=/usr/sbin:/usr/bin:/sbin:/bin bash -ec \
      "cd fabricsim; ./quickstart.sh; ./quickstart.sh test"' bash "$root"
  cmp "$work/$1/fabricsim/results/fig2.csv" "$root/fabricsim/results/fig2.csv"
done
echo "Both commands pass on $*, with the same results for Fig. 2."

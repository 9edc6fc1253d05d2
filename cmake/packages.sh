# shellcheck shell=bash disable=SC2034 # The scripts that source this file use its lists.
# The Debian 12 packages that fabricsim needs, and how to install them.

build_packages=(
  g++ ninja-build cmake pkg-config
  libsimgrid-dev libboost-dev libspdlog-dev libfmt-dev libcli11-dev libtomlplusplus-dev
  nlohmann-json3-dev libpugixml-dev libmetis-dev libcereal-dev
)
program_packages=("${build_packages[@]}" gnuplot-nox graphviz fonts-liberation)
test_packages=(make libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev)
lint_packages=(git clang clang-format clang-tidy libclang-rt-14-dev shellcheck)
packaging_packages=(dpkg-dev file git groff-base)
slurm_packages=(munge slurm-client slurmctld slurmd)

install_missing() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Install its equivalents of these Debian packages:"
    printf '  %s\n' "$@"
    echo "Trying to go on with what is installed."
    return
  fi

  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run:" >&2
      echo "  apt-get update && apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing the missing Debian packages${as_root[*]:+ with sudo}: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

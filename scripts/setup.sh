# shellcheck shell=bash
# What the other scripts share: installing packages, finding a JDK, and building. It writes only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

build_packages=(
  g++ cmake ninja-build pkg-config
  llvm-dev zlib1g-dev libzstd-dev
  libzip-dev libdeflate-dev libxxhash-dev libtbb-dev libssl-dev
  libtomlplusplus-dev libcli11-dev libpugixml-dev
  libgtest-dev libgmock-dev
)

say() { printf '%s\n' "$*" >&2; }

# Ends with classlint's own status for a job that could not be done.
die() {
  say "error: $*"
  exit 2
}

has() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif ! has sudo; then
    return 1
  elif [[ -t 2 ]]; then
    sudo "$@"
  else
    sudo -n "$@"
  fi
}

# Installs those of the Debian packages that are missing. If it cannot, it says what to install, and fails.
install_packages() {
  if ! has apt-get || ! has dpkg-query; then
    say "This is not Debian or Ubuntu. Install your system's equivalents of: $*"
    return 1
  fi
  local installed package missing=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status}=${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed=$package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "Installing ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, and may not be the one that has these.
  as_root "${apt[@]}" update </dev/null >&2 || true
  as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 && return
  say "Could not install them. On Debian 12, Ubuntu 24.04 or later, run this as root:"
  say "  apt-get update && apt-get install ${missing[*]}"
  return 1
}

# Points JAVA_HOME at a JDK with a compiler, installing one if there is none.
require_jdk() {
  [[ -n ${JAVA_HOME:-} && -x $JAVA_HOME/bin/javac ]] && return
  has javac || install_packages default-jdk-headless || true
  has javac || die "no JDK found: install one (8 or later), or set JAVA_HOME"
  JAVA_HOME=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")
  export JAVA_HOME
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  say "$output"
  return 1
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 defaults=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    has ninja && defaults+=(-G Ninja)
    # Where several versions of LLVM are installed, CMake would take any.
    [[ -z ${LLVM_DIR:-} ]] && has llvm-config && defaults+=("-DLLVM_DIR=$(llvm-config --cmakedir)")
  fi
  quietly cmake -S "$root" -B "$folder" "${defaults[@]}" "$@" ||
    die "cannot configure the build: see above for what is missing"
}

# Makes build/ ready to build. The libraries may have come some other way than as packages, so CMake has the last word.
prepare_build() {
  install_packages "${build_packages[@]}" || say "Trying with what is installed."
  configure "$root/build" "$@"
}

# build FOLDER [CMAKE_BUILD_OPTION...]
build() {
  cmake --build "$1" --parallel "$jobs" "${@:2}" </dev/null >&2 || die "the build failed"
}

# Configures build-clang/, which the linter reads and the sanitizers run in. Clang 19 rejects the headers of LLVM 14.
prepare_clang_build() {
  install_packages "${build_packages[@]}" clang-19 llvm-19-dev libclang-rt-19-dev || exit 2
  configure "$root/build-clang" -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    "-DLLVM_DIR=$(llvm-config-19 --cmakedir)" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-gline-tables-only \
    -DCLASSLINT_SANITIZE=address,undefined -DCLASSLINT_WERROR=ON
}

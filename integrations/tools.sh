# shellcheck shell=bash
# Finds Maven and Gradle, for the scripts that build and test the plugins. It follows scripts/setup.sh.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/classlint

require_maven() {
  require_jdk
  has mvn || install_packages maven || die "Maven is not installed"
}

# Sets GRADLE to a Gradle 8 or later: the given one, that on the path, or conda-forge's. Debian's is version 4.
find_gradle() {
  [[ -n ${GRADLE:-} ]] && return
  if has gradle && gradle --version 2>/dev/null | grep -E '^Gradle ([89]|[1-9][0-9])\.' >/dev/null; then
    GRADLE=$(command -v gradle)
    return
  fi
  if [[ ! -x $cache/gradle/bin/gradle ]]; then
    has micromamba || return
    quietly micromamba create --yes --no-deps --prefix "$cache/gradle" --channel conda-forge gradle=9.3 || return
  fi
  GRADLE=$cache/gradle/bin/gradle
}

# shellcheck shell=bash
# Set-up shared by the scripts in this folder. It prints only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# shellcheck disable=SC2034  # used by the scripts that source this one
{
  program_packages=(
    g++ cmake ninja-build libboost-dev libcli11-dev libfmt-dev libgeos-dev libhwy-dev libmetis-dev
    libsqlite3-dev libtbb-dev libtomlplusplus-dev nlohmann-json3-dev zlib1g-dev
  )
  viewer_packages=(
    fonts-roboto-unhinted libegl-dev libegl-mesa0 libgl-dev libgl1-mesa-dri libglfw3-dev
    libimgui-dev libstb-dev python3-glad
  )
  importer_packages=(libgdal-dev libpng-dev libstb-dev)
  mpi_packages=(libopenmpi-dev openmpi-bin)
  test_packages=(
    "${viewer_packages[@]}" "${importer_packages[@]}" "${mpi_packages[@]}"
    ccache libboost-context-dev libgmock-dev libgtest-dev librecast-dev
    xdotool xvfb
  )
  lint_packages=(clang-format clang-tidy python3-venv shellcheck)
}

say() { printf '%s\n' "$*" >&2; }

install_packages() {
  # Elsewhere the packages have other names, and CMake will say what it lacks.
  command -v apt-get >/dev/null || return 0

  local package missing=() as_root=()
  for package in "$@"; do
    [[ " ${missing[*]} " != *" $package "* ]] || continue
    if ! dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null |
      grep 'ok installed$' >/dev/null; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  say "Installing missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "error: that needs root, and there is no sudo. Ask an administrator to install them."
      return 1
    fi
    as_root=(sudo)
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 || say "warning: some package lists were not updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

is_configured() { [[ -f $build/build.ninja || -f $build/Makefile ]]; }

# Takes CMake options. An existing build folder keeps its generator and its other settings.
configure() {
  local generator=()
  [[ -f $build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$build" "${generator[@]}" "$@" >&2
}

configure_for_tests() {
  configure -DFOOTFALL_TESTS=ON -DFOOTFALL_VIEWER=ON -DFOOTFALL_IMPORTER=ON -DFOOTFALL_WERROR=ON
}

has_importer() { grep --quiet '^FOOTFALL_HAS_IMPORTER:INTERNAL=ON' "$build/CMakeCache.txt"; }

compile() { cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@" >&2; }

# shellcheck shell=bash
# Set-up shared by the scripts in this folder. It prints only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
venv=$build/venv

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
  importer_packages=(fonts-roboto-unhinted libcairo2-dev libgdal-dev libpng-dev)
  mpi_packages=(libopenmpi-dev openmpi-bin)
  test_packages=(
    "${viewer_packages[@]}" "${importer_packages[@]}" "${mpi_packages[@]}"
    ccache libboost-context-dev libgmock-dev libgtest-dev librecast-dev
    python3-dev python3-venv xdotool xvfb
  )
  lint_packages=(clang-format clang-tidy shellcheck)
}

say() { printf '%s\n' "$*" >&2; }

is_installed() {
  dpkg-query --show --showformat='${Status}\n' "$1" 2>/dev/null | grep 'ok installed$' >/dev/null
}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

install_packages() {
  # Elsewhere the packages have other names, and CMake will say what it lacks.
  command -v apt-get >/dev/null || return 0

  local package missing=()
  for package in "$@"; do
    [[ " ${missing[*]} " != *" $package "* ]] || continue
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  say "Installing missing packages: ${missing[*]}"
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    say "error: that needs root, and there is no sudo. Ask an administrator to install them."
    return 1
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  as_root apt-get update -qq >&2 || say "warning: some package lists were not updated."
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# Takes a list of requirements, by default that of the tests and the lint.
# shellcheck disable=SC2120
install_python_tools() {
  local requirements=${1:-$root/scripts/requirements.txt}
  cmp --silent "$requirements" "$venv/installed.txt" && return
  say "Installing into $venv: $(grep -v '^#' "$requirements" | xargs)"
  python3 -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile \
    --requirement "$requirements" >&2
  cp "$requirements" "$venv/installed.txt"
}

# For IFC models. Nothing else needs it, so a failure is said once, and is no failure of the caller.
install_ifcopenshell() {
  local pinned failed=$build/ifcopenshell-failed is_new=false
  pinned=$(grep '^ifcopenshell==' "$root/scripts/requirements.txt")
  [[ -z ${FOOTFALL_PYTHON-} ]] || return 0
  ! compgen -G "$venv/lib/python*/site-packages/${pinned/==/-}.dist-info" >/dev/null || return 0
  ! grep --quiet --no-messages --line-regexp --fixed-strings "$pinned" "$failed" || return 0

  say "Installing into $venv: $pinned"
  [[ -e $venv ]] || is_new=true
  if { [[ -x $venv/bin/pip ]] || { install_packages python3-venv && python3 -m venv "$venv" >&2; }; } &&
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile --no-input \
      --retries 1 --timeout 10 --only-binary :all: "$pinned" >&2; then
    return 0
  fi
  # The importer would take an empty one before a python3 that may have IfcOpenShell.
  ! $is_new || rm -rf "$venv"
  say "warning: IfcOpenShell was not installed; only IFC models need it. To try again, delete $failed."
  echo "$pinned" >"$failed" || true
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

has_viewer() { grep --quiet '^FOOTFALL_HAS_VIEWER:INTERNAL=ON' "$build/CMakeCache.txt"; }
has_importer() { grep --quiet '^FOOTFALL_HAS_IMPORTER:INTERNAL=ON' "$build/CMakeCache.txt"; }

compile() { cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@" >&2; }

# shellcheck shell=bash
# The one instrumented build that scripts/sanitise and scripts/fuzz share.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
build=$root/build-fuzz

# Takes the target.
build_with_sanitisers() {
  install_packages "${program_packages[@]}" ccache clang libclang-rt-dev libgmock-dev libgtest-dev llvm
  is_configured || cmake -S "$root" --preset fuzz >&2
  compile --target "$1"
}

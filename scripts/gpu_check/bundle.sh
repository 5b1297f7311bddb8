# shellcheck shell=bash disable=SC2154  # the parts of gpu-check share variables
# Packs the programs, their libraries, the scenes and this script into one movable folder.

largest_bundle=50000000 # bytes

# Runs in a subshell, as the set-up has names of its own.
build_programs() (
  # shellcheck source=scripts/setup.sh
  source "$home/setup.sh"
  install_packages "${program_packages[@]}"
  is_configured || configure -DFOOTFALL_TESTS=OFF
  cmake "$build" >/dev/null # an older build folder may not know the targets yet
  compile --target footfall_cli footfall_bench
)

# Usage: copy_libraries PROGRAM FOLDER
# The C and C++ libraries go into folders of their own, so that a host may use its own instead.
copy_libraries() {
  local listing name arrow path part
  listing=$(ldd "$1")
  while read -r name arrow path _; do
    [[ $path != not ]] || refuse "$1 needs $name, which is not installed."
    case $name in
      /*/ld-*) cp --dereference "$name" "$2/c/ld.so" ;;
      libc.so.*)
        # libcuda and the sanitizer ask for these, and an older host's do not work with this libc.
        for part in "$name" libdl.so.2 libm.so.6 libpthread.so.0 librt.so.1 libutil.so.1; do
          cp --dereference "${path%/*}/$part" "$2/c/"
        done
        ;;
      libdl.so.* | libm.so.* | libpthread.so.* | librt.so.* | libutil.so.*) ;;
      libstdc++.so.* | libgcc_s.so.*) cp --dereference "$path" "$2/c++/" ;;
      *) [[ $arrow != '=>' ]] || cp --dereference "$path" "$2/" ;;
    esac
  done <<<"$listing"
}

fill_bundle() {
  local repository=$1 bundle=$2 program
  mkdir -p "$bundle"/{bin,lib/c,lib/c++,tests/cuda_check}
  for program in footfall footfall-bench; do
    [[ -x $built/$program ]] || refuse "there is no $built/$program."
    cp "$built/$program" "$bundle/bin/"
    copy_libraries "$built/$program" "$bundle/lib"
  done
  cp --recursive --dereference "$home"/{gpu-check,gpu_check} "$repository/scenes" "$bundle/"
  rm -rf "$bundle/scenes/generate"
  write_district "$bundle/district.toml"
  cp --recursive --dereference "$repository/tests/cuda_check/scenes" "$bundle/tests/cuda_check/"
  git -C "$repository" describe --always --dirty >"$bundle/commit" 2>/dev/null ||
    echo "an unknown commit" >"$bundle/commit"
}

make_bundle() {
  local bundle=$1 size
  [[ -f $home/setup.sh ]] || refuse "--bundle works only in the repository."
  if [[ -e $bundle && ! -f $bundle/gpu_check/bundle.sh || -e $bundle/setup.sh ]]; then
    refuse "\"$bundle\" exists and is not a bundle. Give another --out."
  fi
  if [[ -z $built ]]; then
    build_programs
    built=$(dirname "$home")/build
  fi

  staging=$(mktemp --directory)
  trap 'rm -rf "$staging"' EXIT
  fill_bundle "$(dirname "$home")" "$staging/bundle"
  read -r size _ < <(du --summarize --bytes "$staging/bundle")
  if ((size > largest_bundle)); then
    echo "error: the bundle would take $((size / 1000000)) MB, and the limit is" \
      "$((largest_bundle / 1000000)) MB. Use a release build, or fewer CUDA architectures." >&2
    exit 1
  fi
  rm -rf "$bundle"
  mkdir -p "$(dirname "$bundle")"
  mv --no-target-directory "$staging/bundle" "$bundle"
  echo "Made $bundle, $((size / 1000000)) MB. Copy it to the GPU's host and run gpu-check in it."
}

# shellcheck shell=bash disable=SC2154  # the parts of gpu-check share variables
# Runs short scenes under each of compute-sanitizer's tools.

sanitizer_scene_seconds=5 # simulated; long enough to reroute twice
sanitizer_run_limit=30
# The stadium is there because CUB sorts a large crowd with other kernels than a small one.
sanitizer_scenes=(tests/cuda_check/scenes/{two-floors,queue,walls}.toml scenes/stadium.toml)

find_sanitizer() {
  local place places=(compute-sanitizer {"${CUDA_HOME:-/usr/local/cuda}",/opt/cuda}/bin/compute-sanitizer)
  [[ -z $sanitizer ]] || places=("$sanitizer")
  for place in "${places[@]}"; do
    command -v "$place" && return
  done
}

# Goes by the tool's summary, since its exit status hides errors behind the program's status 3.
judge_sanitized_run() {
  local summary='(ERROR|RACECHECK) SUMMARY: ([0-9]+)[^'$'\n'']*'
  local finding='========= (Invalid|Uninitialized|Barrier error|[A-Za-z]+: Race)[^'$'\n'']*'
  if [[ $output =~ $finding ]] || [[ $output =~ $summary && ${BASH_REMATCH[2]} != 0 ]]; then
    fail "$1" "${BASH_REMATCH[0]#========= }; see commands.log"
  elif is_unfinished; then
    skip "$1" "$(last_trouble)"
  elif [[ -z $hash || ! $output =~ $summary ]]; then
    fail "$1" "$(last_trouble)"
  elif [[ $hash != "$expected" ]]; then
    fail "$1" "cuda gives $hash, but cpu gives $expected"
  else
    pass "$1" "no errors, and the CPU's hash"
  fi
}

check_with_sanitizers() {
  heading "compute-sanitizer"
  local program scene name tool scenes=("${sanitizer_scenes[@]/#/"$data"/}")
  ((${#chosen_scenes[@]} == 0)) || scenes=("${chosen_scenes[@]}")
  if [[ $backend == cpu ]]; then
    skip compute-sanitizer "a rehearsal runs no kernels"
    return
  elif ! program=$(find_sanitizer); then
    skip compute-sanitizer "not found. It comes with the CUDA toolkit; --sanitizer gives its path"
    return
  fi

  for scene in "${scenes[@]}"; do
    name=${scene#"$data"/}
    find_expected_hash "$name" "$scene" "$sanitizer_scene_seconds" || continue
    for tool in memcheck initcheck synccheck racecheck; do
      run_scene "$sanitizer_run_limit" "$scene" "$sanitizer_scene_seconds" cuda \
        "$program" --tool "$tool" --print-limit 20
      if [[ $output == *"Device not supported"* ]]; then
        skip compute-sanitizer "it does not support this device or sandbox"
        return
      fi
      judge_sanitized_run "$tool, $name"
    done
  done
}

# shellcheck shell=bash disable=SC2154  # the parts of gpu-check share variables
# Compares the state hashes of the two back ends.

parity_scene_seconds=120 # simulated
parity_run_limit=60
comparisons=0

# Usage: run_scene LIMIT SCENE MAX_TIME BACKEND [TOOL...]
# Sets `hash`, which is empty unless the run ended in good order.
run_scene() {
  local summary=$scratch/run/summary.json pattern='"state_hash": *"([^"]+)"'
  rm -rf "$scratch/run"
  run_within "$1" "${environment[@]}" "${@:5}" ${loader[@]+"${loader[@]}"} "$bin/footfall" \
    run "$2" --set "simulation.max_time=$3" --backend "$4" --out "$scratch/run" --quiet
  hash=
  # Status 3 is a run that reached max_time. A tool has statuses of its own.
  if ! is_unfinished && [[ $# -gt 4 || $status == [03] ]] &&
    [[ -f $summary && $(<"$summary") =~ $pattern ]]; then
    hash=${BASH_REMATCH[1]}
  fi
}

# Usage: find_expected_hash NAME SCENE MAX_TIME
# Sets `expected`, or reports why it cannot and returns 1.
find_expected_hash() {
  run_scene "$parity_run_limit" "$2" "$3" cpu
  expected=$hash
  [[ -z $expected ]] || return 0
  if is_unfinished; then
    skip "$1" "on the CPU, $(last_trouble)"
  else
    fail "$1" "on the CPU, $(last_trouble)"
  fi
  return 1
}

# Usage: compare_hashes NAME FOUND EXPECTED
compare_hashes() {
  comparisons=$((comparisons + 1))
  if [[ $2 == "$3" ]]; then
    pass "$1" "both give $2"
  else
    fail "$1" "$backend gives $2, but cpu gives $3"
  fi
}

check_doctor() {
  heading "Parity with the CPU, stage by stage"
  run_program "$parity_run_limit" footfall doctor
  [[ -z $output ]] || tell "$output"
  if [[ $status == 0 ]]; then
    pass "footfall doctor" "status 0"
  else
    fail_unless_out_of_time "footfall doctor"
  fi
}

check_parity() {
  heading "Parity with the CPU, scene by scene"
  local scene name scenes=("$data"/tests/cuda_check/scenes/*.toml "$data"/scenes/*.toml)
  ((${#chosen_scenes[@]} == 0)) || scenes=("${chosen_scenes[@]}")
  for scene in "${scenes[@]}"; do
    name=${scene#"$data"/}
    find_expected_hash "$name" "$scene" "$parity_scene_seconds" || continue
    run_scene "$parity_run_limit" "$scene" "$parity_scene_seconds" "$backend"
    if [[ -n $hash ]]; then
      compare_hashes "$name" "$hash" "$expected"
    else
      fail_unless_out_of_time "$name"
    fi
  done
}

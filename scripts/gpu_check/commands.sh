# shellcheck shell=bash disable=SC2154  # the parts of gpu-check share variables
# Times whole commands as users run them, on the GPU and then on all the host's cores.

batch_runs=500

# Usage: run_whole BACKEND WORD...
# Sets `wall`, in seconds; `hash`, which is empty unless it ended in good order; and `details`.
run_whole() {
  local start=${EPOCHREALTIME//[^0-9]/} results=$scratch/whole summary key pattern
  rm -rf "$results"
  run_program "$budget" footfall "${@:2}" --backend "$1" --out "$results" --quiet
  wall=$(((${EPOCHREALTIME//[^0-9]/} - start) / 10000))
  printf -v wall '%d.%02d' $((wall / 100)) $((wall % 100))
  hash='' details=''
  [[ $status == [03] ]] || return 0
  if [[ $2 == batch ]]; then
    [[ ! -f $results/runs.csv ]] || read -r hash _ < <(cksum "$results/runs.csv")
  elif [[ -f $results/summary.json ]]; then
    summary=$(<"$results/summary.json") pattern='"state_hash": *"([^"]+)"'
    [[ ! $summary =~ $pattern ]] || hash=${BASH_REMATCH[1]}
    for key in agent_steps setup_s step_s host_s device_waits; do
      pattern="\"$key\": *([0-9.e+-]+)"
      [[ ! $summary =~ $pattern ]] || details+=", $key ${BASH_REMATCH[1]}"
    done
  fi
}

# Usage: time_command NAME PEOPLE WORD...
time_command() {
  if (($2 > most_people)); then
    skip "$1" "more than --most-people"
    return
  fi
  run_whole "$backend" "${@:3}"
  if [[ -z $hash ]]; then
    if is_unfinished; then skip "$1" "$(last_trouble)"; else fail "$1" "$(last_trouble)"; fi
    return
  fi
  tell "time     $1: $wall s on $backend$details"
  [[ $backend == cuda ]] || return 0
  local found=$hash
  run_whole cpu "${@:3}"
  if [[ -z $hash ]]; then
    skip "$1, on the CPU" "$(last_trouble)"
    return
  fi
  tell "time     $1: $wall s on $(nproc) cores$details"
  compare_hashes "$1" "$found" "$hash"
}

# Usage: write_district FILE
write_district() { python3 "$(dirname "$home")/scenes/generate/district.py" "$1"; }

time_headlines() {
  heading "Headline figures"
  time_command "stadium" 50000 run "$data/scenes/stadium.toml"
  time_command "$batch_runs runs of the four-door hall" $((batch_runs * 1000)) \
    batch "$data/scenes/verification/four-doors.toml" --runs "$batch_runs"
  ((most_people < 1000000)) || run_benchmark "1000000 people" "$backend" 1000000 quickest || true
}

time_commands() {
  heading "Whole commands"
  local scene district=$data/district.toml
  for scene in ${chosen_scenes[@]+"${chosen_scenes[@]}"}; do
    time_command "$scene, with trajectories" 0 run "$scene" --trajectories
  done
  ((${#chosen_scenes[@]} == 0)) || return 0
  time_command "tower" 5000 run "$data/scenes/tower.toml"
  time_command "stadium's first minute, with trajectories" 50000 \
    run "$data/scenes/stadium.toml" --trajectories --set simulation.max_time=60
  if [[ ! -f $district ]] && district=$scratch/district.toml && ! write_district "$district"; then
    skip "district" "only a bundle has it without Python"
    return
  fi
  time_command "district's first minute" 1000000 run "$district" --set simulation.max_time=60
}

#!/usr/bin/env bash
# Stands in for footfall, footfall-bench or compute-sanitizer, going by the name it is linked as.
# FAULT names what goes wrong.
set -eu

words=" $* "
value_of() {
  local rest=${words#* "$1" }
  echo "${rest%% *}"
}
is_on_gpu_with() { [[ $FAULT == "$1" && $(value_of --backend) == cuda ]]; }

case "${0##*/} $1" in
  *--version | *--help) echo "mock" ;;
  "footfall doctor") [[ $FAULT != doctor ]] ;;
  "footfall run")
    [[ -f $2 ]] || exit 2
    mkdir -p "$(value_of --out)"
    is_on_gpu_with scene-hash && hash=bad || hash=abc
    echo "{\"state_hash\": \"$hash\"}" >"$(value_of --out)/summary.json"
    ! is_on_gpu_with crash || exit 1
    exit 3
    ;;
  "footfall batch")
    mkdir -p "$(value_of --out)"
    is_on_gpu_with batch-rows && hash=bad || hash=abc
    echo "$hash" >"$(value_of --out)/runs.csv"
    ;;
  footfall-bench*)
    [[ $words != *" --device "* ]] || exec echo "Mock GPU"
    if [[ $FAULT == memory ]] && (($(value_of --people) > 10000000)); then
      echo "skipped: too little memory" >&2
      exit 3
    elif [[ $FAULT == hang ]]; then
      trap '' TERM
      exec sleep 60
    fi
    is_on_gpu_with bench-hash && hash=bad || hash=abc
    printf 'device,people,state_hash\nMock GPU,%s,%s\n' "$(value_of --people)" "$hash" \
      >"$(value_of --csv)"
    ;;
  compute-sanitizer*)
    status=0
    "${@:5}" || status=$?
    case "$FAULT $2" in
      silent*) ;;
      unsupported*) printf '========= %s\n' "Error: Device not supported." "ERROR SUMMARY: 2 errors" ;;
      "errors initcheck") echo "========= ERROR SUMMARY: 10 errors" ;;
      "race racecheck") echo "========= RACECHECK SUMMARY: 1 hazard displayed (0 errors, 1 warning)" ;;
      *racecheck) echo "========= RACECHECK SUMMARY: 0 hazards displayed (0 errors, 0 warnings)" ;;
      *) echo "========= ERROR SUMMARY: 0 errors" ;;
    esac
    exit "$status"
    ;;
esac

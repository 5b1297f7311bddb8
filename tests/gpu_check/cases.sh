#!/usr/bin/env bash
# Usage: cases.sh CASE BUILD_FOLDER
# Tests scripts/gpu-check and footfall-bench.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
gpu_check=$here/../../scripts/gpu-check
scene=$here/../cuda_check/scenes/walls.toml
build=$2
work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
cd "$work"

give_up() {
  echo "$1" >&2
  exit 1
}

expect_status() {
  local status=0
  "${@:2}" >printed 2>&1 || status=$?
  cat printed
  ((status == $1)) || give_up "the status is $status, not $1"
}

expect_line() { grep --quiet --extended-regexp "$2" "$1" || give_up "$1 lacks: $2"; }

# Usage: check_mocks FAULT [OPTION...]
check_mocks() {
  mkdir mocks
  for name in footfall footfall-bench compute-sanitizer; do ln -s "$here/mock.sh" "mocks/$name"; done
  FAULT=$1 "$gpu_check" --build mocks --sanitizer mocks/compute-sanitizer --out out "${@:2}"
}

# Usage: expect_with_fault FAULT STATUS LINE [OPTION...]
expect_with_fault() {
  expect_status "$2" check_mocks "$1" --scene "$scene" --most-people 10000 "${@:4}"
  expect_line out/report.txt "$3"
}

case $1 in
  BundleRehearsesAfterAMove)
    expect_status 0 "$gpu_check" --bundle --build "$build" --out bundle
    mv bundle "moved bundle"
    expect_status 0 env --ignore-environment "moved bundle/gpu-check" --backend cpu --out out \
      --scene "moved bundle/tests/cuda_check/scenes/two-floors.toml" --most-people 10000
    expect_line out/report.txt '^ok .*two-floors.toml: both give [0-9a-f]{16}$'
    expect_line out/report.txt '^REHEARSAL PASSED'
    expect_line out/speed.csv '^none,CPU.*,cpu,quickest,10000,'
    ;;
  BundleStartsWithItsOwnLoader)
    expect_status 0 "$gpu_check" --bundle --build "$build" --out bundle
    for program in footfall footfall-bench; do
      expect_status 0 bundle/lib/c/ld.so --library-path bundle/lib:bundle/lib/c++:bundle/lib/c \
        --list "bundle/bin/$program"
      expect_line printed 'libgeos.* => bundle/lib/'
      ! grep '=> /' printed || give_up "a library comes from outside the bundle"
    done
    ;;
  BundleRefusesToBeTooLarge)
    mkdir large
    cp "$build"/{footfall,footfall-bench} large/
    truncate --size=50M large/footfall
    expect_status 1 "$gpu_check" --bundle --build large --out bundle
    expect_line printed 'the limit is 50 MB'
    [[ ! -e bundle ]] || give_up "the bundle was made"
    ;;
  BundleSparesOtherFolders)
    mkdir mine
    echo precious >mine/file
    expect_status 2 "$gpu_check" --bundle --build "$build" --out mine
    expect_line mine/file precious
    ;;
  NoGpuGivesTwo)
    expect_status 2 env CUDA_VISIBLE_DEVICES=-1 "$gpu_check" --build "$build" --out out
    expect_line printed '^error: no GPU to check: .*(driver|CUDA)'
    [[ ! -e out ]] || give_up "a report was written"
    ;;
  BadUsageGivesTwo)
    expect_status 2 "$gpu_check" --budget 1e3
    expect_line printed '^error: --budget is "1e3"'
    expect_status 2 "$gpu_check" --out
    expect_line printed '^error: --out needs a value'
    expect_status 2 "$build/footfall-bench" --routing best
    expect_line printed 'Give shortest or quickest'
    ;;
  AgreementPasses)
    expect_status 0 check_mocks none
    expect_line out/report.txt '^Device: +Mock GPU'
    expect_line out/report.txt '^ok +scenes/hall.toml'
    expect_line out/report.txt "^time +district's first minute: [0-9.]+ s on cuda"
    expect_line out/report.txt '^ok +racecheck, scenes/stadium.toml'
    expect_line out/report.txt '^PASSED: [0-9]+ ok, 0 failed, 0 skipped'
    expect_line out/speed.csv ',Mock GPU,100000000,abc$'
    ;;
  DoctorFails) expect_with_fault doctor 1 '^FAILED +footfall doctor' ;;
  SceneMismatchFails) expect_with_fault scene-hash 1 '^FAILED +[^ ]*walls.toml: cuda gives bad' ;;
  BenchmarkMismatchFails) expect_with_fault bench-hash 1 '^FAILED +10000 people.*cuda gives bad' ;;
  BatchMismatchFails) expect_with_fault batch-rows 1 '^FAILED +500 runs' --most-people 500000 ;;
  CrashFails) expect_with_fault crash 1 '^FAILED .*walls.toml: status 1' ;;
  SanitizerErrorFails) expect_with_fault errors 1 '^FAILED +initcheck.*10 errors' ;;
  RaceFails) expect_with_fault race 1 '^FAILED +racecheck.*1 hazard' ;;
  SilentSanitizerFails) expect_with_fault silent 1 '^FAILED +memcheck' ;;
  AbsentSanitizerIsSkipped)
    expect_with_fault none 0 '^skipped +compute-sanitizer: not found' --sanitizer ./absent
    ;;
  UnsupportedSanitizerIsSkipped) expect_with_fault unsupported 0 '^skipped .*does not support' ;;
  LargeCrowdIsSkipped)
    expect_with_fault memory 0 '^skipped +100000000 .*too little memory' --most-people 100000000
    ;;
  HangEndsWithinTheBudget)
    # So short a budget leaves no time for parity, and a check that compared nothing fails.
    expect_status 1 check_mocks hang --most-people 4000 --budget 2 --sanitizer ./absent
    expect_line out/report.txt '^FAILED +parity: no state hash was compared'
    rm -r mocks
    check_mocks hang --scene "$scene" --most-people 10000 --budget 5 || true
    expect_line out/report.txt '^skipped +10000 people, shortest: stopped after'
    ((SECONDS < 30)) || give_up "it took $SECONDS s"
    ;;
  BenchmarkAdvancesTheCrowd)
    expect_status 0 "$build/footfall-bench" --people 2000 --seconds 0
    expect_line printed 'Mean advance: 0\.[3-9]'
    expect_line printed 'Bytes a person: [1-9][0-9]+\.0 for people, [0-9]'
    expect_line printed '^ +steer +[0-9.]+ ms'
    ;;
  BenchmarkSkipsWhatDoesNotFit)
    expect_status 3 "$build/footfall-bench" --people 2000000000
    expect_line printed '^skipped: '
    ;;
  *) give_up "there is no case $1" ;;
esac

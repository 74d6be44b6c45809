# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# Timing a command, and giving the same tests to each peer.

table() {
  printf '\n### %s\n\n| Command | Median | Failed runs | Against the first |\n|---|--:|--:|--:|\n' "$1"
  base=
}

# row LABEL COMMAND...: the first row of a table is what the others are compared with.
row() {
  local label=$1 times=() failures=0 run start median
  shift
  for ((run = 0; run < runs; run++)); do
    start=${EPOCHREALTIME/./}
    "$@" >/dev/null 2>&1 || failures=$((failures + 1))
    times+=($((${EPOCHREALTIME/./} - start)))
  done
  median=$(printf '%s\n' "${times[@]}" | sort -n | sed -n "$(((runs + 1) / 2))p")
  base=${base:-$median}
  awk -v label="$label" -v t="$median" -v base="$base" -v failed="$failures of $runs" \
    'BEGIN { printf "| %s | %.3f s | %s | %.2fx |\n", label, t / 1e6, failed, t / base }'
}

# labrun may repeat a probe that the machine held back, so the peers may repeat any test that fails.
peer_retries=3

# peer_test NAME COMMAND GOLDEN
peer_test() {
  if [[ ! -d lit ]]; then
    mkdir lit cram ctest
    printf '%s\n' 'import lit.formats' 'config.name = "bench"' 'config.suffixes = [".test"]' \
      'config.test_format = lit.formats.ShTest(execute_external=True)' >lit/lit.cfg
  fi
  printf '%s\n' "ALLOW_RETRIES: $peer_retries" "RUN: $2 | cmp - $3" >"lit/$1.test"
  echo "add_test($1 sh -c \"$2 | cmp - $3\")" >>ctest/CTestTestfile.cmake
  local lines
  mapfile -t lines <"$3"
  printf '  %s\n' "\$ $2" "${lines[@]}" >"cram/$1.t"
}

# peer_rows JOBS...: lit and ctest at each of these job counts.
peer_rows() {
  local jobs
  for jobs in "$@"; do row "lit -j$jobs" "$peers/bin/lit" --quiet -j "$jobs" lit; done
  for jobs in "$@"; do
    row "ctest -j$jobs" ctest --quiet --test-dir ctest -j "$jobs" --repeat "until-pass:$((peer_retries + 1))"
  done
}

# It runs one test at a time.
cram_row() {
  runs=1 row "cram" "$peers/bin/cram" --quiet cram
}

# beside_busy_loops COUNT COMMAND...
beside_busy_loops() {
  local loop
  for ((loop = 0; loop < $1; loop++)); do (while :; do :; done) & done
  "${@:2}"
  jobs -p | xargs kill
  wait
}

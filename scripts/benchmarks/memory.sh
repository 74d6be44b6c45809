# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# The most memory that labrun's own process holds.

# peak_row ARGUMENT...: the first row is what the others are compared with.
peak_row() {
  local status=0 peak
  /usr/bin/time --quiet --format %M --output peak "$labrun" "$@" >/dev/null 2>&1 || status=$?
  peak=$(<peak)
  base=${base:-$peak}
  awk -v label="labrun $*" -v peak="$peak" -v base="$base" -v status="$status" \
    'BEGIN { printf "| %s | %d MB | %d | %.2fx |\n", label, peak * 1024 / 1e6, status, peak / base }'
}

bench_memory() {
  local probe
  mkdir probes
  loud_output >output
  for probe in {1..8}; do echo "cat $PWD/output" >"probes/p$probe.sh"; done
  "$labrun" bless >/dev/null

  printf '\n### %s\n\n| Command | Peak | Exit status | Against check |\n|---|--:|--:|--:|\n' \
    "Memory for eight probes of 50 MB"
  base=
  peak_row check
  peak_row check --explain
  peak_row stress --runs 5
  rm -r expected
  peak_row bless
}

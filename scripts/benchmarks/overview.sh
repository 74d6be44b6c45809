# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# The overview of a large lab, beside a check of it.

bench_overview() {
  local release probe runtimes=()
  shell_lab . 500
  for release in {1..6}; do
    runtimes+=("\"r$release\": {\"command\": [\"sh\", \"{file}\", \"$release\"], \"files\": [\"*.sh\"]}")
  done
  (IFS=, && echo "{\"runtimes\": {${runtimes[*]}}}") >lab.json
  # shellcheck disable=SC2016 # the probe expands it
  for probe in {1..5}; do echo "echo \"newer  \$((\$1 > $probe))\"" >>"probes/p$probe.sh"; done
  "$labrun" bless p{1..5} >/dev/null

  table "500 shell probes on 6 runtimes, of which 5 differ"
  row "labrun check" "$labrun" check
  row "labrun matrix" "$labrun" matrix
  printf '\nThe overview has %d lines.\n' "$("$labrun" matrix | wc -l)"
}

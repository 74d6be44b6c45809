# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# From a save to its verdict under `labrun watch`.

# read_until PREFIX: of what the watch prints.
read_until() {
  local line
  while read -r -t 60 -u "$watch_output" line; do
    [[ $line == "$1"* ]] && return
  done
  return 1
}

# As editors do, by renaming. The totals come with the line that says it waits again.
save_and_await_verdict() {
  cp probes/p1.sh ../saved.sh
  mv ../saved.sh probes/p1.sh
  read_until "1 passed in" && read_until "watching"
}

bench_watch() {
  local size probe watch_output watch_pid
  table "From a save to its verdict, under labrun watch (whose own CPU time is not counted)"
  for size in 10 1000; do
    mkdir -p "$size"/{probes,expected}
    cd "$size" || return
    for ((probe = 1; probe <= size; probe++)); do
      echo "echo hello" >"probes/p$probe.sh"
      echo hello >"expected/p$probe.txt"
    done
    exec {watch_output}< <(exec "$labrun" watch --quiet)
    watch_pid=$!
    read_until "watching"
    runs=21 row "one probe saved, of $size" save_and_await_verdict
    kill "$watch_pid"
    wait "$watch_pid" || true
    exec {watch_output}<&-
    cd ..
  done
  runs=21 row "the probe by itself" sh 10/probes/p1.sh
}

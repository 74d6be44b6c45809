# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# One function for each table. Each starts in an empty folder.

bench_sleeping() {
  local version python probe
  mkdir probes
  for probe in {0..9}; do
    cat >"probes/p$probe.py" <<PYTHON
import asyncio, time

async def main():
    for delay in (0.05, 0.1, 0.2$probe):
        start = time.monotonic()
        await asyncio.sleep(delay)
        print(f"slept  {time.monotonic() - start:.2f} s")

asyncio.run(main())
PYTHON
  done
  declare_pythons >lab.json
  "$labrun" bless "${fast[@]}" >/dev/null
  for version in "${versions[@]}"; do
    python=$(python_of "$version")
    for probe in {0..9}; do
      peer_test "p$probe-$version" "$python $PWD/probes/p$probe.py" "$PWD/expected/p$probe.txt"
      echo "$python -c 'import asyncio'" >>floor
    done
  done

  table "10 sleeping asyncio probes on 4 interpreters"
  row "labrun ${fast[*]}" "$labrun" check "${fast[@]}"
  row "labrun" "$labrun"
  row "floor: 40 bare starts" xargs --arg-file floor -L1 -P "$cores" env
  runs=1 peer_rows "$cores"
  peer_rows $((cores * 4)) 40
}

bench_single() {
  asyncio_lab
  table "One probe, 02_finally_budget on 3.13"
  row "labrun ${fast[*]}" "$labrun" check 02_finally_budget --runtime 3.13 "${fast[@]}"
  runs=1 row "labrun" "$labrun" check 02_finally_budget --runtime 3.13
  runs=1 row "plain python3" "$(python_of 3.13)" probes/02_finally_budget.py
}

# shell_lab FOLDER COUNT
shell_lab() {
  local probe
  mkdir -p "$1/probes" "$1/expected"
  for ((probe = 0; probe < $2; probe++)); do
    printf 'echo "probe  %d"\necho "done  yes"\n' "$probe" >"$1/probes/p$probe.sh"
    printf 'probe  %d\ndone  yes\n' "$probe" >"$1/expected/p$probe.txt"
    echo "$1/probes/p$probe.sh" >>"$1/floor"
  done
}

bench_shell() {
  local probe
  shell_lab small 1000
  shell_lab large 10000
  for probe in {0..999}; do peer_test "p$probe" "sh $PWD/small/probes/p$probe.sh" "$PWD/small/expected/p$probe.txt"; done

  table "1,000 two-line shell probes"
  row "labrun" "$labrun" --lab small
  runs=1 row "labrun, 10,000 probes" "$labrun" --lab large
  row "floor: xargs -P$cores sh" xargs --arg-file small/floor -n1 -P "$cores" sh
  cram_row
  peer_rows $((cores * 2))
}

# crowded_rows [PREFIX...]. Under sched_autogroup, the kernel shares the cores between sessions first.
crowded_rows() {
  row "labrun" "$@" "$labrun"
  row "floor: xargs -P$cores sh" "$@" xargs --arg-file floor -n1 -P "$cores" sh
}

bench_crowded() {
  shell_lab . 1000
  table "1,000 two-line shell probes beside $((cores * 2)) busy loops"
  beside_busy_loops $((cores * 2)) crowded_rows
  table "The same, with the loops in another session, as from another terminal"
  beside_busy_loops $((cores * 2)) crowded_rows setsid --wait
}

sed_and_cmp() {
  sh probes/loud.sh | LC_ALL=C sed -E 's/at 0x[0-9a-f]+/at <addr>/g; s/took [0-9]+\.[0-9]{3} s/took <N> s/g' |
    cmp - expected/loud.txt
}

loud_output() {
  awk 'BEGIN {
    for (i = 0; size < 50e6; i++) {
      if (i % 40 == 0) line = sprintf("<Worker object at 0x7f3a%08x> picked up job %d", i * 16 + 8, i)
      else if (i % 40 == 20) line = sprintf("request %d took 0.%03d seconds in the queue", i, i % 1000)
      else line = sprintf("record %d of the stream is in order, with checksum %d", i, i * 7919 % 1000003)
      print line
      size += length(line) + 1
    }
  }'
}

bench_loud() {
  mkdir probes
  loud_output >output
  echo "cat $PWD/output" >probes/loud.sh
  "$labrun" bless >/dev/null

  table "50 MB of output, 5% of its lines masked"
  row "labrun" "$labrun"
  row "sed -E \\\\| cmp" sed_and_cmp
  /usr/bin/time --format %M --output peak "$labrun" >/dev/null
  awk '{ printf "\nlabrun'\''s peak memory is %.2fx the output.\n", $1 * 1024 / 50e6 }' peak
}

bench_startup() {
  local command
  asyncio_lab
  table "Commands that run no probe, in a lab of four Pythons"
  for command in --help list runtimes; do runs=20 row "labrun $command" "$labrun" "$command"; done
}

bench_records() {
  local article region
  asyncio_lab
  mkdir records many
  printf '%s\n' '<!-- labrun runtimes * -->' '<!-- /labrun -->' >records/all.md
  for article in {1..200}; do
    for region in {1..25}; do
      printf 'Paragraph %d has <!-- labrun value 02 "run() lasts" --><!-- /labrun --> in it.\n\n' "$region"
      printf '<!-- labrun output 04 section=%d -->\n<!-- /labrun -->\n\n' $((region % 4 + 1))
    done >"many/$article.md"
  done
  "$labrun" record records/all.md many/*.md "${fast[@]}" >/dev/null

  table "Records of this repository's asyncio probes"
  row "labrun check ${fast[*]}" "$labrun" check "${fast[@]}"
  runs=1 row "labrun check" "$labrun" check
  row "labrun record --check ${fast[*]}, one article" "$labrun" record --check records/all.md "${fast[@]}"
  row "the same, and 200 articles of 50 regions" "$labrun" record --check records/all.md many/*.md "${fast[@]}"
}

# A refusal counts as a failed run. The goldens from the quiet machine tell whether what was stored is right.
busy_rows() {
  local golden stored=0 wrong=0 right=(expected/*.txt)
  row "labrun check ${fast[*]}" "$labrun" check "${fast[@]}"
  rm expected/*.txt
  runs=1 row "labrun bless ${fast[*]}" timeout 60 "$labrun" bless "${fast[@]}"
  for golden in expected/*.txt; do
    [[ -f $golden ]] || continue
    stored=$((stored + 1))
    cmp --quiet "$golden" "$work/asyncio/$golden" || wrong=$((wrong + 1))
  done
  printf '\nBless, given a minute at most, stored %d of %d goldens, of which %d are wrong.\n' "$stored" "${#right[@]}" "$wrong"
}

bench_busy() {
  asyncio_lab
  table "This repository's asyncio probes beside 16 busy loops"
  beside_busy_loops 16 busy_rows
}

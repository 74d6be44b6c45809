# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# What `record` costs, beyond the probes that it runs.

bench_snippets() {
  local article number
  mkdir records
  echo '{}' >lab.json
  for article in {1..200}; do
    mkdir -p "expected/records/$article"
    for number in {1..5}; do
      # shellcheck disable=SC2016 # the backticks are a fence
      printf 'Some words.\n\n<!-- labrun snippet s%d -->\n```sh\necho %d\n#> %d\n```\n\n' "$number" "$number" "$number"
      echo "$number" >"expected/records/$article/s$number.txt"
    done >"records/$article.md"
  done

  # Shell starts fastest, so it shows the cost of the articles at its largest.
  table "200 articles with 1,000 shell snippets"
  row "labrun check" "$labrun" check
  row "labrun record --check" "$labrun" record --check
}

bench_values() {
  local count
  table "An article that quotes every row of one probe"
  for count in 1500 12000; do
    mkdir -p "$count"/{probes,expected,records}
    echo "seq $count | sed 's/\$/x  yes/'" >"$count/probes/rows.sh"
    sh "$count/probes/rows.sh" >"$count/expected/rows.txt"
    seq "$count" | sed 's|.*|It is <!-- labrun value rows &x -->yes<!-- /labrun -->.\n|' >"$count/records/all.md"
    row "labrun record --check, $count values" "$labrun" record --check --lab "$count"
  done
}

# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# The labs that several tables share. They use nothing that labrun 1.0.0 lacks, so that releases can be compared.

versions=(3.11 3.12 3.13 3.14)

# Prints a lab.json with each of them.
declare_pythons() {
  local version runtimes=() IFS=,
  for version in "${versions[@]}"; do runtimes+=("\"$version\": {\"python\": \"$version\"}"); done
  echo "{\"primary\": \"3.13\", \"runtimes\": {${runtimes[*]}}}"
}

install_pythons() {
  mkdir -p "$work/asyncio/probes"
  declare_pythons >"$work/asyncio/lab.json"
  cp "$root"/probes/{0*,_report}.py "$work/asyncio/probes"
  "$labrun" runtimes install --lab "$work/asyncio" >&2
}

python_of() {
  "$labrun" runtimes --lab "$work/asyncio" --runtime "$1" --json - | sed -n 's/^ *"path": "\(.*\)",$/\1/p'
}

# Copies here this repository's asyncio probes, with default settings and the goldens that this labrun makes of them.
asyncio_lab() {
  [[ -d $work/asyncio/expected ]] || "$labrun" bless --lab "$work/asyncio" "${fast[@]}" >"$work/log" ||
    { cat "$work/log" >&2 && return 1; }
  cp -r "$work/asyncio/." .
}

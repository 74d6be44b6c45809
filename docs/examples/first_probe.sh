#!/bin/sh
# A probe is blessed, then its behaviour changes.
# shellcheck source=docs/examples/_console.sh
. "$(dirname "$0")/_console.sh"

cat >probes/sorting.sh <<'PROBE'
echo '== 1. Order of a plain sort'
echo "first of 10 and 9   $(printf '10\n9\n' | sort | head -n 1)"
PROBE
show 'cat probes/sorting.sh'
show 'labrun bless'
show 'sed -i "s/sort |/sort -n |/" probes/sorting.sh'
show 'labrun'

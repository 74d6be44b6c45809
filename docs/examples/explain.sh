#!/bin/sh
# What the default masks do to one line, and what they leave.
# shellcheck source=docs/examples/_console.sh
. "$(dirname "$0")/_console.sh"

cat >probes/log.sh <<'PROBE'
echo '<Worker at 0x7f3a9c012e50> took 0.251 seconds'
echo 'limit 0.30 s, mask 0xFF'
PROBE
labrun bless >/dev/null
show 'labrun log --explain'

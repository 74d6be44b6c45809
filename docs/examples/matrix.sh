#!/bin/sh
# One probe on two shells.
# shellcheck source=docs/examples/_console.sh
. "$(dirname "$0")/_console.sh"

cat >lab.json <<'JSON'
{"runtimes": {"dash": {"command": ["dash", "{file}"], "files": ["*.sh"]},
              "bash": {"command": ["bash", "{file}"], "files": ["*.sh"]}}}
JSON
cat >probes/builtins.sh <<'PROBE'
echo '== 1. Built-in commands'
printf 'echo -e prints  [%s]\n' "$(echo -e)"
printf 'local exists  %s\n' "$(command -v local >/dev/null && echo yes || echo no)"
PROBE
show 'labrun matrix builtins'

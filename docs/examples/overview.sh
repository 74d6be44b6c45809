#!/bin/sh
# Four probes on three shells.
# shellcheck source=docs/examples/_console.sh
. "$(dirname "$0")/_console.sh"

cat >lab.json <<'JSON'
{"runtimes": {"dash":  {"command": ["dash", "{file}"], "files": ["*.sh"]},
              "bash":  {"command": ["bash", "{file}"], "files": ["*.sh"]},
              "posix": {"command": ["bash", "--posix", "{file}"], "files": ["*.sh"]}}}
JSON
echo "echo 'a and b ' {a,b}" >probes/braces.sh
cat >probes/assignment.sh <<'PROBE'
name=kept :
echo "a variable set before a colon  ${name:-is gone}"
PROBE
cat >probes/sum.sh <<'PROBE'
echo "2 + 2  $((2 + 2))"
PROBE
echo 'basename /usr/lib/' >probes/basename.sh
show 'labrun matrix'
echo
show 'labrun matrix assignment'

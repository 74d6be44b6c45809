#!/bin/sh
# Output that follows the hash seed.
# shellcheck source=docs/examples/_console.sh
. "$(dirname "$0")/_console.sh"

echo '{"runtimes": {"py": {"command": ["python3", "{file}"], "files": ["*.py"]}}}' >lab.json
cat >probes/siblings.py <<'PROBE'
for name in {"reader", "writer"}:
    print(name, "cancelled")
PROBE
show 'labrun stress siblings'

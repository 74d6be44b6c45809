#!/bin/sh
# A folder of scripts that know nothing of labrun becomes a lab.
# shellcheck source=docs/examples/_console.sh
. "$(dirname "$0")/_console.sh"

rmdir probes
echo 'print(sorted("lab"))' >letters.py
echo 'print(open("prices.csv").read(), end="")' >prices.py
echo 'tea,3' >prices.csv
cat >ticket.py <<'PROBE'
from uuid import uuid4
print(f"ticket {uuid4()} was accepted")
PROBE
echo 'import no_such_module' >broken.py

echo '== init'
show 'labrun init'
echo '== settle'
show 'labrun bless --settle -j1'
echo '== settings'
show 'tail -n 6 lab.json'
echo '== change'
show 'sed -i s/accepted/rejected/ ticket.py'
show 'labrun check --quiet ticket'

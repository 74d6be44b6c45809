#!/bin/sh
# The tutorial, from its start to the step named, of which only that step is shown.
wanted=$1
current=

# Shows a command as typed, then runs it in this shell.
type_in() {
  if [ "$current" = "$wanted" ]; then
    printf '$ %s\n' "$1"
    eval "$1"
  else
    eval "$1" >/dev/null 2>&1
  fi
}

step() {
  [ "$current" != "$wanted" ] || exit 0
  current=$1
}

step write
type_in 'mkdir -p mylab/probes mylab/records && cd mylab'
type_in "cat >probes/rounding.py <<'END'
print('round 0.5  ', round(0.5))
print('round 1.5  ', round(1.5))
print('an object  ', object())
END"

step bless
type_in 'labrun bless'
type_in 'cat expected/rounding.txt'

step check
type_in 'labrun'
type_in "sed -i 's/round(0.5)/round(0.51)/' probes/rounding.py"
type_in 'labrun'
type_in "sed -i 's/round(0.51)/round(0.5)/' probes/rounding.py"

step settle
type_in "cat >probes/order.py <<'END'
import uuid
print('order', uuid.uuid4(), 'accepted')
END"
type_in 'labrun bless order --settle'
type_in 'cat expected/order.txt'

step record
type_in "cat >records/halves.md <<'END'
# Halves go to the even number

Python rounds 0.5 to <!-- labrun value rounding \"round 0.5\" --><!-- /labrun -->.

<!-- labrun output rounding grep=round -->
<!-- /labrun -->
END"
type_in 'labrun record'
type_in 'cat records/halves.md'

step snippet
type_in "cat >>records/halves.md <<'END'

<!-- labrun snippet next -->
\`\`\`python
print(round(2.5))
#> 3
\`\`\`
END"
type_in 'labrun bless records/halves.md'
type_in 'labrun record --check'
type_in 'labrun record'
type_in 'labrun record --check'
step end

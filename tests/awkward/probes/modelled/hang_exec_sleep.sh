#!/bin/sh
# The shell becomes a sleep, which is in time or is not.
if [ "${SLOWER:-}" = 1 ]; then delay=5; else delay=0.02; fi
echo "about to sleep" >/dev/stderr
echo "unseen" >/dev/null
exec sleep "$delay"

#!/bin/sh
# The reader of a pipeline waits only so long for the writer.
if [ "${SLOWER:-}" = 1 ]; then delay=0.7; else delay=0.02; fi
{ sleep "$delay" && echo "in time"; } 2>/dev/null | { timeout 0.4 cat || echo "late"; }

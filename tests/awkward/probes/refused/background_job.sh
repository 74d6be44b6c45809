#!/bin/sh
# A background job races the foreground.
if [ "${SLOWER:-}" = 1 ]; then delay=0.6; else delay=0; fi
{ sleep "$delay" && echo "background"; } &
sleep 0.3
echo "foreground"
wait

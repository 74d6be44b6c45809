#!/bin/sh
# Reads a kernel clock with nothing but built-in commands.
if [ "${SLOWER:-}" = 1 ]; then delay=50; else delay=2; fi
centiseconds() {
  read -r uptime _ </proc/uptime
  now=$((${uptime%.*} * 100 + 1${uptime#*.} - 100))
}
centiseconds
start=$now
while [ $((now - start)) -lt "$delay" ]; do centiseconds; done
if [ $((now - start)) -ge 40 ]; then echo "late"; else echo "in time"; fi

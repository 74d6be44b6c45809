#!/bin/sh
# Meets every optional mask and rule.
echo "limit 0.30 s at $(date '+%Y-%m-%d %H:%M:%S'), pid $$, port $$, table at 0x7f3a9c012e50"
printf '\033[1;31mred\033[0m\n'
printf '%s cancelled\n' writer reader

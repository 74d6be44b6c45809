#!/bin/sh
# Prints what it was given.
echo "arguments  $*"
echo "variables  $WHERE $GREETING"
cat data/input "$WHERE/../prepared"
[ "$1" != fail ] || exit 3

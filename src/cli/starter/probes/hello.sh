#!/bin/sh
# Which command gives a pipeline its exit status?
#
# A probe is any small program that prints what it finds. "== " opens a section, and two spaces part a row's
# label from its value, so that a record can quote either.

echo "== 1. A pipeline has the status of its last command"
false | true
echo "first fails  $?"
true | false
echo "last fails   $?"

#!/bin/sh
# Builds the C++ probes that are out of date. Runs in the lab's folder.
set -eu

for source in probes/*/*.cpp; do
  id=${source#probes/}
  program=build/${id%.cpp}
  if [ -e "$program" ] && [ -z "$(find "$source" probes/_timing.hpp -newer "$program")" ]; then
    continue
  fi
  case $id in
    */static_*) linkage=-static ;;
    *) linkage=-pie ;;
  esac
  mkdir -p "${program%/*}"
  "${CXX:-c++}" -std=c++20 -O1 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fPIE "$linkage" -o "$program" "$source"
done

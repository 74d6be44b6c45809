// A micromamba that offers Pythons of series which no machine has, so a real one is never found in their
// place.
#pragma once

#include "support/workbench.hpp"

namespace labrun {

class Channel : public Workbench {
 protected:
  // Oldest first. Every package is there as 1.0 and 2.0.
  void offer(const Arguments& releases) const {
    for (const auto& release : releases)
      write_program(home() / "channel" / release, python_posing_as(release));
    install_program("micromamba", fmt::format(R"(#!/bin/sh
releases='{}'
if [ "$1" = search ]; then
  case $* in *python) ;; *) releases='1.0 2.0' ;; esac
  printf '{{"version": "%s"}}\n' $releases
  exit
fi
while [ $# -gt 0 ]; do
  case $1 in
    --prefix) prefix=$2 ;;
    python=*) wanted=${{1##*=}} ;;
    *==[12].0) mkdir -p "$prefix/conda-meta" && : >"$prefix/conda-meta/${{1%%=*}}-${{1##*=}}-0.json" ;;
    *==*) echo "nothing provides $1"; exit 1 ;;
  esac
  shift
done
for release in $releases; do case $release in $wanted | $wanted.*) chosen=$release ;; esac; done
[ -n "$chosen" ] || {{ echo "nothing provides python $wanted"; exit 1; }}
echo $chosen >>~/installs
mkdir -p "$prefix/bin" && cp ~/channel/$chosen "$prefix/bin/python3"
)",
                                              join(releases, " ")));
  }

  // The releases that were installed, one to a line.
  std::string installs() const { return read_file_or_empty(home() / "installs"); }
};

}  // namespace labrun

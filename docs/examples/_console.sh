# shellcheck shell=sh
# Starts an empty lab, and keeps labrun's own state out of the real home folder.
export HOME="$PWD/.home"
mkdir probes

# Shows a command as typed, then runs it.
show() {
  printf '$ %s\n' "$1"
  sh -c "$1" || true
}

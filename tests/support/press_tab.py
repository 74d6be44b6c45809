"""usage: press_tab.py SHELL COMPLETION_FOLDER LINE...

Types each line into a real interactive shell, presses Tab and Enter, and prints as JSON the
arguments that each completed line gave to labrun.
"""

import json
import os
import pty
import re
import sys

shell, folder, *lines = sys.argv[1:]

# The function stands in front of the program. It passes completion on, and shows any other call.
POSIX_SPY = """labrun() { if [ "$1" = __complete ]; then command labrun "$@"
else printf '\\1%s\\2' "$@"; printf '\\3'; fi; }; """.replace("\n", "; ")
FISH_SPY = """function labrun; if test "$argv[1]" = __complete; command labrun $argv
else; printf '\\1%s\\2' $argv; printf '\\3'; end; end; """.replace("\n", "; ")
ARGV, SETUP = {
    "bash": (["bash", "--norc"], POSIX_SPY + "source $COMPLETIONS/labrun.bash"),
    "zsh": (
        ["zsh", "-f"],
        POSIX_SPY + "fpath=($COMPLETIONS $fpath); autoload compinit; compinit -u -D",
    ),
    "fish": (["fish", "--no-config"], FISH_SPY + "source $COMPLETIONS/labrun.fish"),
}[shell]

pid, terminal = pty.fork()
if pid == 0:
    os.environ.update(COMPLETIONS=folder, TERM="dumb", LANG="C.UTF-8")
    os.execvp(ARGV[0], ARGV)


def enter(keys: str) -> list[str]:
    os.write(terminal, keys.encode() + b"\n")
    seen = b""
    while b"\3" not in seen:
        seen += os.read(terminal, 4096)
    return re.findall("\1(.*?)\2", seen.decode(errors="replace"))


enter(SETUP + "; labrun ready")
print(json.dumps([enter(line + "\t") for line in lines]))
os.close(terminal)
os.waitpid(pid, 0)

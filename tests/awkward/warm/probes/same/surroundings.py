"""The folder, the environment and the session are the attempt's own."""

import os
import site
import tempfile

print(*(name for name in os.environ if name != "PYTHONMALLOC"))  # bless varies that one
print(os.getcwd(), os.listdir(), os.path.expanduser("~"), tempfile.gettempdir(), site.USER_BASE)
print(os.popen("echo $HOME $TMPDIR $LD_PRELOAD").read())
print(os.getsid(0) == os.getpgrp() == os.getpid(), oct(os.umask(0)))
open("left behind", "x").close()

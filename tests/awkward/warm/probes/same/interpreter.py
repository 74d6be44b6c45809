"""With nothing imported ahead, the garbage collector is left alone."""

import gc
import sys

print(gc.get_freeze_count(), gc.callbacks)
print(*sys.modules)
print(*sys.path, *sys.orig_argv, sep="\n")
print(*globals(), sys._getframe().f_back)

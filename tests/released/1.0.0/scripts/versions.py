"""Shows `rows` that differ between versions."""

import copy
import platform

print("Python", platform.python_version())
print("== 1. The copy module")
print("copy.replace exists  ", hasattr(copy, "replace"))
print("copy.copy exists     ", hasattr(copy, "copy"))
print("== 2. Awkward values")
print("markup  a|b <N> *c* `d` $5 ~ [x] _y_ & --flag {z}")
print("    | a log line")

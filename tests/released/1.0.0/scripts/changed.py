"""Meets each mask whose meaning has changed since 1.0.0."""

import os

print("Task-7 starts, Task-9 starts, Task-7 ends")
print(f"third retry after {3 * 0.1} s")
print("the partition starts at 0x100000")
print(f"{os.getcwd()}/web.log:4")

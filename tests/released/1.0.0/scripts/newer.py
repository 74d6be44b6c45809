"""Runs on the newer Python only."""

import copy

print("replace  ", copy.replace.__name__)

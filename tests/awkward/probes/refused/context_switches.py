"""Counts how often it gave up the processor."""

import resource
import time

from _timing import SLOWER

before = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw
for _ in range(100 if SLOWER else 1):
    time.sleep(0.002)
print("blocks often:", resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw - before >= 50)

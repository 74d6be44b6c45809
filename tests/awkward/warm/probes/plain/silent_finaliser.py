"""Whether the list is still empty depends on the collector, although no finaliser prints."""

import json

log = []


def generator():
    try:
        yield
    finally:
        log.append("closed")


cycle = [generator()]
cycle.append(cycle)
next(cycle[0])
del cycle
print(json.dumps(log))

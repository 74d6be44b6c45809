"""The kernel's account starts again at a fork."""

import resource

print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt > 0)

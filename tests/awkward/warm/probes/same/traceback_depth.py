"""No frame stands below the script's."""

import traceback


def depth(count):
    try:
        return depth(count + 1)
    except RecursionError:
        return count


print(depth(0))
traceback.print_stack()
raise ValueError("uncaught")

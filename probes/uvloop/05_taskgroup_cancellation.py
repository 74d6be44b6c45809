"""On uvloop, too, a TaskGroup cancels the siblings of a failed child."""

from _replay import replay_on_uvloop

if __name__ == "__main__":
    replay_on_uvloop("05_taskgroup_cancellation.py")

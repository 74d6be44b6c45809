"""On uvloop, too, a body can swallow its deadline and work on."""

from _replay import replay_on_uvloop

if __name__ == "__main__":
    replay_on_uvloop("03_timeout_vs_wait_for.py")

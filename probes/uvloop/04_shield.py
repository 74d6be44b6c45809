"""On uvloop, too, a deadline frees the waiter at once while the shielded job goes on."""

from _replay import replay_on_uvloop

if __name__ == "__main__":
    replay_on_uvloop("04_shield.py")

"""On uvloop, too, a cancelled task's clean-up may await for as long as it likes."""

from _replay import replay_on_uvloop

if __name__ == "__main__":
    replay_on_uvloop("02_finally_budget.py")

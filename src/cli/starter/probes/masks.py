"""What varies from run to run is masked, and the rest is compared. See `labrun masks --explain`."""

import time

print("== 1. Masked")
print("an address  ", object())
start = time.perf_counter()
total = sum(range(1000))
print("a timing    ", f"took {time.perf_counter() - start:.6f} seconds")

print("== 2. Compared")
print("the sum     ", total)
print("0.1 + 0.2   ", 0.1 + 0.2)

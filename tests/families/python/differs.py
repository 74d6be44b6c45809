"""Since 3.12, sum() makes up for rounding."""

print(sum([0.1] * 10))

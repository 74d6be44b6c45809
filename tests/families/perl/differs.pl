# Comparisons can be chained since 5.32.
print eval "1 < 2 < 3" ? "chained\n" : "refused\n";

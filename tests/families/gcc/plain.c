// In C, but not in C++, a character constant is an int.
#include <stdio.h>

int main(void) {
  printf("%d\n", sizeof 'a' == sizeof(int));
}

// [[assume]] came with GCC 13 and Clang 19.
#include <iostream>

int main() {
  std::cout << __has_cpp_attribute(assume) << '\n';
}

// An address, and then an exception from the library.
#include <iostream>
#include <vector>

int main() {
  const std::vector<int> numbers(1);
  std::cout << __FILE__ << ' ' << numbers.data() << std::endl;
  return numbers.at(1);
}

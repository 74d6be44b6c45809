// The diagnostics name a header of the library.
#include <memory>

int main() {
  const std::unique_ptr<int> one;
  const auto copy = one;
}

// Tells labrun which Boost the probes are built with.
#include <boost/version.hpp>
#include <cstdio>

int main() {
  std::printf("Boost %d.%d.%d\n", BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000, BOOST_VERSION % 100);
}

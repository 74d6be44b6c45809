// Loads the library, then becomes a program that cannot.
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstring>

int main(int /*count*/, char** arguments) {
  const int folder_length = static_cast<int>(std::strrchr(arguments[0], '/') - arguments[0]);
  char program[PATH_MAX];
  std::snprintf(program, sizeof program, "%.*s/static_binary", folder_length, arguments[0]);
  execl(program, program, nullptr);
  return 1;
}

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/unicode.hpp"
#include "cli/arguments.hpp"
#include "cli/completion.hpp"
#include "cli/help.hpp"
#include "cli/manual.hpp"
#include "report/github.hpp"

namespace labrun {
namespace {

// If the caller closed one, the next file opened would take its number and receive what is printed. Opened
// for reading, it makes printing fail instead.
void occupy_standard_descriptors() {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
    if (::fcntl(descriptor, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

// The hidden commands serve the shells and the build. No probe's id starts with an underscore.
Request understand(std::vector<std::string> arguments) {
  if (arguments.size() == 3 && arguments[0] == "__complete") {
    return {.answer = complete_line(arguments[1], arguments[2])};
  }
  if (arguments.size() == 2 && arguments[0] == "__manual") {
    return {.answer = render_manual(read_file(arguments[1]))};
  }
  Request request = parse_arguments(std::move(arguments));
  if (auto help = requested_help(request.options)) return {.answer = std::move(*help)};
  return request;
}

int dispatch(std::vector<std::string> arguments) {
  const Request request = understand(std::move(arguments));
  Console console(request.options);
  try {
    console.print(request.answer);
    const int status =
        request.command != nullptr ? request.command->run(request.options, console) : exit_passed;
    console.flush();
    return status;
  } catch (const Error& error) {
    // What was printed comes before the complaint. After a signal, no reader is waited for.
    error.signal == 0 ? console.flush() : console.print("");
    throw;
  }
}

int complain(std::string_view message) {
  const std::string line = "labrun: " + printable(message) + "\n";
  write_all(STDERR_FILENO, is_on_github() ? without_workflow_commands(line) : line);
  return exit_misuse;
}

int die_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  return 128 + signal;
}

}  // namespace
}  // namespace labrun

int main(int argc, char** argv) {
  using namespace labrun;
  occupy_standard_descriptors();
  ::mallopt(M_ARENA_MAX, 1);  // another for the thread that prints would only take address space
  // As an error, this unwinds the stack, which ends the children and removes half-written files.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return dispatch({argv + 1, argv + argc});
  } catch (const Error& error) {
    return error.signal != 0 ? die_by(error.signal) : complain(error.what());
  } catch (const std::bad_alloc&) {
    return complain("out of memory");
  } catch (const std::exception& error) {
    return complain(error.what());
  }
}

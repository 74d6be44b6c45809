// A parent's life, from the moment at which Python would open its script.
#pragma once

namespace labrun::warm {

[[noreturn]] void serve();

}  // namespace labrun::warm

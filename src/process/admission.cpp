#include "process/admission.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "process/machine.hpp"

namespace labrun {
namespace {

constexpr std::size_t most_per_core = 32;
constexpr std::size_t memory_reserve = 256 * mebibyte;
constexpr std::size_t descriptors_per_child = 6;  // its pipes, its shortcuts, and a share of the parents
constexpr std::size_t descriptor_reserve = 24;

std::size_t machine_cap(std::size_t cores) {
  const std::size_t spare = std::max(descriptor_limit(), descriptor_reserve) - descriptor_reserve;
  return std::clamp<std::size_t>(spare / descriptors_per_child, 1, cores * most_per_core);
}

}  // namespace

Admission::Admission(std::size_t cap)
    : cores_(usable_cores()),
      most_(cap == 0 ? machine_cap(cores_) : std::min(cap, machine_cap(cores_))),
      assured_(std::min(cores_, most_)) {}

bool Admission::has_idle_core(const std::vector<pid_t>& running) const {
  // The newest are the likeliest to be busy, so a "no" usually costs one read for each core.
  std::size_t busy = 0;
  for (auto child = running.rbegin(); child != running.rend() && busy < cores_; ++child) {
    busy += *child < 0 ? 1 : busy_threads(*child, cores_ - busy);
  }
  return busy < cores_ && available_memory() > memory_reserve;
}

}  // namespace labrun

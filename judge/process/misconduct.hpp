#pragma once

#include <array>
#include <string>

#include "protocol/text.hpp"

namespace vmakni {

enum class FaultKind { kTimeout, kCrash, kIllegal, kProtocol, kMemory };
/// In the order of FaultKind.
constexpr std::array<const char*, 5> kFaultNames = {"timeout", "crash", "illegal", "protocol",
                                                    "memory"};
inline const char* fault_name(FaultKind kind) { return kFaultNames[static_cast<int>(kind)]; }

/// The reverse. Throws an InputError that lists the kinds.
inline FaultKind parse_fault_kind(std::string_view name) {
  return static_cast<FaultKind>(
      parse_choice(name, {kFaultNames.begin(), kFaultNames.end()}, "kind of fault"));
}

/// Unwinds from deep in a conversation with a bot to the referee, which makes it a verdict.
struct Misconduct {
  FaultKind kind;
  std::string detail;
};

struct Usage {
  double cpu_ms = 0;
  double off_turn_cpu_ms = 0;  // Part of `cpu_ms`.
  double peak_mb = 0;
};

}  // namespace vmakni

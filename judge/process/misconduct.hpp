#pragma once

#include <array>
#include <string>

namespace vmakni {

enum class FaultKind { kTimeout, kCrash, kIllegal, kProtocol, kMemory };
/// In the order of FaultKind.
constexpr std::array<const char*, 5> kFaultNames = {"timeout", "crash", "illegal", "protocol",
                                                    "memory"};
inline const char* fault_name(FaultKind kind) { return kFaultNames[static_cast<int>(kind)]; }

/// Unwinds from deep in a conversation with a bot to the referee, which makes it a verdict.
struct Misconduct {
  FaultKind kind;
  std::string detail;
};

struct Usage {
  double cpu_ms = 0;
  double peak_mb = 0;
};

}  // namespace vmakni

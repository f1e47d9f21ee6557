#pragma once

#include <string>

namespace vmakni {

/// The sandbox's seccomp program, compiled once. A refused call fails with an error and does not
/// kill, since runtimes probe for features.
const std::string& syscall_filter();

}  // namespace vmakni

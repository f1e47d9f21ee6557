#pragma once

#include <stdexcept>
#include <string>

namespace vmakni {

/// Input that cannot be used. The message says what is wrong and what would be right; whoever
/// knows the file and line puts them in front with `in_context`.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `work`, and prefixes any InputError with `place`.
template <class Work>
auto in_context(const std::string& place, Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace vmakni

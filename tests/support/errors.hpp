#pragma once

#include <string>

#include "protocol/error.hpp"

namespace vmakni::test {

template <class Work>
std::string error_of(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace vmakni::test

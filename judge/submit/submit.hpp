#pragma once

#include <string>

#include "judge/bots/files.hpp"
#include "judge/check/examine.hpp"

namespace vmakni {

struct SubmitRequest {
  /// An empty game or platform gets its default. The check is of the file that is written.
  CheckRequest check;
  std::string output;  // A file, or a folder; empty for the current one.
  Paths include_folders;
  bool skips_check = false;
};

/// Writes the file that the contest takes. False if it fails the check.
bool submit(SubmitRequest request);

}  // namespace vmakni

#pragma once
// The options that check and submit share.

#include "judge/check/examine.hpp"
#include "judge/cli/options.hpp"
#include "judge/session/session.hpp"

namespace vmakni {

struct CheckOptions {
  CheckRequest request;
  MatchRequest refereed;  // Takes --referee and its options.

  /// `usual` is the platform if neither --for nor a prefix names one.
  CheckRequest completed(const std::string& usual) const;
};

void add_check_options(CLI::App& command, CheckOptions& options);

}  // namespace vmakni

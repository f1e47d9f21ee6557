#pragma once
// What a sandboxed bot may read, and what to tell the user when that was too little.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace vmakni {

struct Launch;

/// The system's files, which every sandboxed bot may read.
const std::vector<std::filesystem::path>& system_reads();
/// What this one may read beside those: its `sandbox_reads`, its `folder` and its runtime.
std::vector<std::filesystem::path> granted_reads(const Launch& launch);

/// The remedy for a sandboxed bot that crashed with this text on its stderr.
std::string sandbox_remedy(const Launch& launch, std::string_view errors);

}  // namespace vmakni

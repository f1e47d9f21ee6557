#pragma once
// Botzone gives every C++ bot jsoncpp and Eigen, under names that Debian's packages do not use.

#include <filesystem>
#include <string>
#include <vector>

namespace vmakni {

/// Flags, to follow the source file, that find those of them that are installed. A bot's own copy
/// comes first. They refer to a header that is written into `folder`.
std::vector<std::string> botzone_library_flags(const std::filesystem::path& folder);

}  // namespace vmakni

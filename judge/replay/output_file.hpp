#pragma once

#include <filesystem>
#include <string>

namespace vmakni {

/// Throws an InputError if the output of this option, such as "--html", would replace the file
/// being read, a source file, a record, or games in another format.
void check_output_file(const std::string& option, const std::filesystem::path& output,
                       const std::filesystem::path& input);

}  // namespace vmakni

#pragma once
// What a contest does with a file before any game.

#include <filesystem>
#include <optional>
#include <string_view>

#include "judge/check/checklist.hpp"
#include "judge/check/platforms.hpp"

namespace vmakni {

/// As CodinGame counts UTF-8: a character beyond U+FFFF is two.
std::size_t contest_length(std::string_view source);

void check_source_size(std::string_view source, const Platform& platform, Checklist& list);
void check_program_size(const std::filesystem::path& program, const Platform& platform,
                        Checklist& list);

/// Compiles the text alone in `folder`, as the platform would. Empty if that fails.
std::optional<std::filesystem::path> check_compiles(std::string_view source,
                                                    const Platform& platform,
                                                    const std::filesystem::path& folder,
                                                    Checklist& list);

}  // namespace vmakni

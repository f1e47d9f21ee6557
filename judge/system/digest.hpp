#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace vmakni {

/// SHA-256, in hexadecimal.
std::string digest(std::string_view bytes);

/// A number that depends on all three, and from which the seed cannot be worked back.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose, std::int64_t number);

/// From the kernel's generator.
std::uint64_t fresh_seed();

}  // namespace vmakni

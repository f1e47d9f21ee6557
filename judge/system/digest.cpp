#include "judge/system/digest.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>
#include <sys/random.h>

#include <array>

#include "judge/system/file.hpp"

namespace vmakni {
namespace {

std::array<unsigned char, SHA256_DIGEST_LENGTH> sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> sum{};
  if (!SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), sum.data())) {
    throw JudgeError("OpenSSL cannot compute SHA-256");
  }
  return sum;
}

}  // namespace

std::string digest(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(sha256(bytes), ""));
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose, std::int64_t number) {
  const auto sum = sha256(fmt::format("{} {} {}", seed, purpose, number));
  std::uint64_t derived = 0;
  for (int i = 0; i < 8; ++i) derived = derived << 8 | sum[i];
  return derived;
}

std::uint64_t fresh_seed() {
  std::uint64_t seed = 0;
  if (getrandom(&seed, sizeof seed, 0) != sizeof seed) throw_system_error("draw a random seed");
  return seed;
}

}  // namespace vmakni

#include "judge/system/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sys/random.h>

#include <array>

#include "judge/system/file.hpp"

namespace vmakni {
namespace {

void require_openssl(bool worked) {
  if (!worked) throw JudgeError("OpenSSL cannot compute SHA-256");
}

std::array<unsigned char, SHA256_DIGEST_LENGTH> sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> sum{};
  require_openssl(SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                         sum.data()) != nullptr);
  return sum;
}

}  // namespace

std::string digest(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(sha256(bytes), ""));
}

Digest::Digest() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  require_openssl(context_ && EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) == 1);
}

void Digest::add(std::string_view bytes) {
  require_openssl(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
}

std::string Digest::text() const {
  const Digest copy;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> sum{};
  require_openssl(EVP_MD_CTX_copy_ex(copy.context_.get(), context_.get()) == 1 &&
                  EVP_DigestFinal_ex(copy.context_.get(), sum.data(), nullptr) == 1);
  return fmt::format("{:02x}", fmt::join(sum, ""));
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

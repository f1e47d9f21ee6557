#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace vmakni {

/// SHA-256, in hexadecimal.
std::string digest(std::string_view bytes);

/// The same for bytes that come in pieces.
class Digest {
 public:
  Digest();
  void add(std::string_view bytes);
  /// Of all that has been added so far.
  std::string text() const;

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

/// A number that depends on all three, and from which the seed cannot be worked back.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose, std::int64_t number);

/// From the kernel's generator.
std::uint64_t fresh_seed();

}  // namespace vmakni

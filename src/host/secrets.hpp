#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace parlor {

using SecretHash = std::array<std::uint8_t, 32>;

/// Unguessable, and safe in a URL: five bits a letter.
std::string random_word(std::size_t letters);
/// For a document or a file.
inline std::string random_id() { return random_word(20); }
std::uint64_t random_seed();
/// Secrets are kept and compared only as hashes, which also makes a comparison's timing tell nothing.
SecretHash hash_secret(std::string_view secret);

}  // namespace parlor

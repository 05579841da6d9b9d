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
inline std::string new_room_code() { return random_word(14); }
std::uint64_t random_seed();
/// Secrets are kept and compared only as hashes, which also defeats timing attacks.
SecretHash hash_secret(std::string_view secret);
/// Four groups of four letters, for a person to write down. One token always gives the same, and cannot be
/// worked out from it.
std::string recovery_code_for(std::string_view token);
/// Six digits, which any keyboard has and any language can say. Each attempt gives others.
std::string join_code_for(std::string_view room_code, int attempt);
/// The same however it is typed: in either case, and with any spaces or dashes.
SecretHash hash_recovery_code(std::string_view typed);

}  // namespace parlor

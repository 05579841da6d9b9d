#include "host/secrets.hpp"

#include <sodium.h>

#include <stdexcept>

#include "host/text.hpp"

namespace parlor {

namespace {

/// Without the letters that are mistaken for 0 and 1.
constexpr std::string_view alphabet = "23456789abcdefghijkmnpqrstuvwxyz";

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("the system has no source of randomness");
}

}  // namespace

std::string random_word(std::size_t letters) {
  start_sodium();
  std::string word(letters, ' ');
  for (char& letter : word) letter = alphabet[randombytes_uniform(alphabet.size())];
  return word;
}

std::uint64_t random_seed() {
  start_sodium();
  std::uint64_t seed = 0;
  randombytes_buf(&seed, sizeof seed);
  return seed;
}

SecretHash hash_secret(std::string_view secret) {
  start_sodium();
  SecretHash hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(secret.data()),
                     secret.size(), nullptr, 0);
  return hash;
}

std::string recovery_code_for(std::string_view token) {
  constexpr std::size_t group = 4;
  const SecretHash hash = hash_secret("recovery:" + std::string(token));
  std::string code;
  for (std::size_t place = 0; place < group * group; ++place) {
    if (place > 0 && place % group == 0) code += '-';
    code += alphabet[hash[place] % alphabet.size()];
  }
  return code;
}

std::string join_code_for(std::string_view room_code, int attempt) {
  constexpr std::uint64_t count = 1'000'000;
  std::uint64_t number = 0;
  for (const std::uint8_t byte : hash_secret("join:" + std::to_string(attempt) + std::string(room_code)))
    number = (number * 256 + byte) % count;
  return std::to_string(count + number).substr(1);
}

SecretHash hash_recovery_code(std::string_view typed) {
  std::string letters = fold_case(std::string(typed));
  std::erase_if(letters, [](char letter) { return !alphabet.contains(letter); });
  return hash_secret(letters);
}

}  // namespace parlor

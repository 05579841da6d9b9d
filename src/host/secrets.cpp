#include "host/secrets.hpp"

#include <sodium.h>

#include <stdexcept>

namespace parlor {

namespace {

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("the system has no source of randomness");
}

}  // namespace

std::string random_word(std::size_t letters) {
  // Without the letters that are mistaken for 0 and 1.
  constexpr std::string_view alphabet = "23456789abcdefghijkmnpqrstuvwxyz";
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

}  // namespace parlor

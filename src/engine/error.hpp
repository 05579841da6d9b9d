#pragma once

#include <expected>
#include <string>
#include <vector>

namespace parlor {

/// Something wrong with what a person supplied, in words that they can act on.
struct Error {
  std::string place;  ///< Such as "line 12, player.speed". Empty if it concerns the whole.
  std::string message;

  [[nodiscard]] std::string text() const { return place.empty() ? message : place + ": " + message; }
};

using Errors = std::vector<Error>;

template <class T>
using Expected = std::expected<T, Error>;

inline std::unexpected<Error> make_error(std::string message, std::string place = {}) {
  return std::unexpected(Error{std::move(place), std::move(message)});
}

/// What `work` returns, which is an `Expected`; or the words of what it throws.
template <class Work>
auto attempt(Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& failure) {
    return make_error(failure.what());
  }
}

}  // namespace parlor

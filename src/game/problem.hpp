#pragma once

#include <expected>
#include <string>
#include <vector>

namespace parlor {

/// Something wrong with what a person supplied, in words that they can act on.
struct Problem {
  std::string place;  ///< Such as "line 12, player.speed". Empty if it concerns the whole.
  std::string message;

  [[nodiscard]] std::string text() const { return place.empty() ? message : place + ": " + message; }
};

using Problems = std::vector<Problem>;

template <class T>
using OrProblem = std::expected<T, Problem>;

inline std::unexpected<Problem> problem(std::string message, std::string place = {}) {
  return std::unexpected(Problem{std::move(place), std::move(message)});
}

/// What `work` returns, which is an `OrProblem`; or the words of what it throws.
template <class Work>
auto attempt(Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& failure) {
    return problem(failure.what());
  }
}

}  // namespace parlor

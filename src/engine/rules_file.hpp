#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/looks.hpp"

namespace parlor {

class SchemaNode;

constexpr std::size_t max_title_characters = 60;

enum class RulesOrigin : std::uint8_t {
  owner,  ///< From the command line.
  visitor,  ///< Uploaded, so it is held to the limits that keep a match cheap.
  stored,  ///< It passed as one of those before, so slow checks are left out.
};

/// What a reading of a rules file finds besides the rules.
struct RulesNotes {
  std::string title;
  std::vector<Look> looks;
  std::vector<ErrorPlace> image_places;  ///< Where each of the looks names its image.
  SchemaNode* schema = nullptr;  ///< Filled in, if it is not null.
};

/// The untrusted text of a rules file, and how to read it.
struct RulesFile {
  // NOLINTNEXTLINE(google-explicit-constructor)
  RulesFile(const std::convertible_to<std::string_view> auto& toml, RulesOrigin from = RulesOrigin::owner,
            RulesNotes* found = nullptr)
      : text(toml), origin(from), notes(found) {}

  std::string_view text;
  RulesOrigin origin;
  RulesNotes* notes;
};

}  // namespace parlor

#pragma once

#include <cstdint>
#include <string>

namespace parlor {

enum class ProfileId : std::int64_t {};

struct Profile {
  ProfileId id{};
  std::string name;
};

}  // namespace parlor

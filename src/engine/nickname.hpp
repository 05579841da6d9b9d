#pragma once

#include <string>

#include "core/random.hpp"

namespace parlor {

/// A name such as "Brisk Otter", for a bot or for a visitor who has not chosen one.
std::string nickname(Random& random);

}  // namespace parlor

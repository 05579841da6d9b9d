#pragma once

#include <string_view>

#include "dungeon/sim/content.hpp"
#include "engine/error.hpp"
#include "engine/rules_file.hpp"

namespace parlor::dungeon {

/// The default content with an untrusted file laid over it, which can change and add but not remove.
std::expected<SharedContent, Errors> read_content(const RulesFile& file);
const SharedContent& default_content();

}  // namespace parlor::dungeon

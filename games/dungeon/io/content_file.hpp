#pragma once

#include <string_view>

#include "dungeon/sim/content.hpp"
#include "engine/error.hpp"
#include "engine/rules_file.hpp"

namespace parlor::dungeon {

/// The default content with an untrusted file laid over it, which can change and add but not remove.
std::expected<SharedContent, Errors> read_content(const RulesFile& file);
/// Classic's, which holds Modern's.
const SharedContent& default_content();
/// data/content.toml, and then data/modern.toml.
std::string_view default_content_text();

}  // namespace parlor::dungeon

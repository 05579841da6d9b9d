// Formations as people write them: docs/calabash.md has the format.

#pragma once

#include <span>
#include <string>

#include "calabash/shared/formation.hpp"
#include "engine/file_kind.hpp"

namespace parlor::calabash {

/// From the names of nine cells, such as "a8".
Expected<Formation> formation_from(std::span<const std::string> cell_names);

FileKind formation_file_kind();

}  // namespace parlor::calabash

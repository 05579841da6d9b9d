#pragma once

#include "game/folder.hpp"

namespace parlor {

inline bool is_zip(Bytes content) { return text_of(content).starts_with("PK"); }

/// Every file in it, still packed. `content` is untrusted, and must outlive the result.
Folder folder_in_zip(Bytes content);
/// From the content of each path. One that ends in "/" is a folder.
Buffer write_zip(const std::map<std::string, Buffer>& files);

}  // namespace parlor

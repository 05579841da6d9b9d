#pragma once

#include <variant>

#include "engine/folder.hpp"

namespace parlor {

constexpr std::size_t max_zip_files = 20'000;

inline bool is_zip(Bytes content) { return text_of(content).starts_with("PK"); }

/// Every file in it, still packed. `content` is untrusted, and must outlive the result.
Folder folder_in_zip(Bytes content);
/// The file is untrusted, and is open as long as anything of the result lasts.
Folder folder_in_zip(const std::filesystem::path& file);

/// From the content of each path. One that ends in "/" is a folder.
Buffer write_zip(const std::map<std::string, Buffer>& files);
/// A new zip, from the content or the file that is to be at each path. It leaves no file if it throws.
void zip_files(const std::map<std::string, std::variant<Buffer, std::filesystem::path>>& files,
               const std::filesystem::path& to);
/// A new zip that has `folder` under that name. It leaves no file if it throws.
void zip_folder(const std::filesystem::path& folder, const std::string& name,
                const std::filesystem::path& to);

}  // namespace parlor

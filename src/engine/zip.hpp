#pragma once

#include "engine/folder.hpp"

namespace parlor {

inline bool is_zip(Bytes content) { return text_of(content).starts_with("PK"); }

/// Every file in it, still packed. `content` is untrusted, and must outlive the result.
Folder folder_in_zip(Bytes content);
/// From the content of each path. One that ends in "/" is a folder.
Buffer write_zip(const std::map<std::string, Buffer>& files);

// For files that are too large for memory.

/// Fills the span with a file's next bytes, or throws `Damage`. The checksum is compared with the last byte.
using ByteStream = std::function<void(std::span<std::uint8_t>)>;

struct StreamedFile {
  std::uint64_t size = 0;
  std::function<ByteStream()> open;
};

/// By path, in UTF-8 and with "/".
using StreamedFolder = std::map<std::string, StreamedFile, std::less<>>;

/// As `folder_in_zip`.
StreamedFolder stream_zip(Bytes content);
/// The file is untrusted, and is open as long as anything of the result lasts.
StreamedFolder stream_zip(const std::filesystem::path& file);
Buffer read_whole(const StreamedFile& file);
/// A new zip that has `folder` under that name. It leaves no file if it throws.
void zip_folder(const std::filesystem::path& folder, const std::string& name,
                const std::filesystem::path& to);

}  // namespace parlor

// The files of a desktop world, on a disk or in a zip.

#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "game/folder.hpp"

namespace parlor::voxel {

constexpr std::string_view region_folder = "region/";

/// Is given each file of a folder that is being written.
using FileSink = std::function<void(const std::string& path, Buffer content)>;

/// The files at its top and in its folder of regions.
Folder folder_on_disk(const std::filesystem::path& path);
/// It throws if anything has that path.
void require_absent(const std::filesystem::path& path);
/// It throws rather than replace a file, and leaves none that is half written.
void write_new_file(const std::filesystem::path& path, Bytes content);

}  // namespace parlor::voxel

#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace parlor {

/// A file in the data folder that says where its host is, for as long as that runs. Only the user can read
/// it.
class AddressFile {
 public:
  /// For whoever has claimed the folder. It takes down any that a killed host has left.
  explicit AddressFile(const std::filesystem::path& folder);
  AddressFile(const AddressFile&) = delete;
  AddressFile& operator=(const AddressFile&) = delete;
  ~AddressFile();

  void point_to(const std::string& link) const;

  /// For whoever finds the folder claimed. It waits a moment, in case that host is still starting.
  static std::optional<std::string> follow(const std::filesystem::path& folder);

 private:
  void take_down() const;

  std::filesystem::path file_;
};

}  // namespace parlor

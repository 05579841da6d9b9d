#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace parlor {

/// A file in the data folder that holds the running host's link. Only the user can read it.
class AddressFile {
 public:
  /// For the process that has locked the folder. Removes a file that a killed host left.
  explicit AddressFile(const std::filesystem::path& folder);
  AddressFile(const AddressFile&) = delete;
  AddressFile& operator=(const AddressFile&) = delete;
  ~AddressFile();

  void point_to(const std::string& link) const;

  /// Reads the link of the host that has locked the folder. Waits briefly, in case that host is still
  /// starting.
  static std::optional<std::string> follow(const std::filesystem::path& folder);

 private:
  void remove_file() const;

  std::filesystem::path file_;
};

}  // namespace parlor

#include "cli/address_file.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <thread>

namespace parlor {

namespace {

constexpr const char* address_file_name = "running.txt";

}  // namespace

AddressFile::AddressFile(const std::filesystem::path& folder) : file_(folder / address_file_name) {
  remove_file();
}
AddressFile::~AddressFile() { remove_file(); }

void AddressFile::remove_file() const {
  std::error_code ignored;
  std::filesystem::remove(file_, ignored);
}

void AddressFile::point_to(const std::string& link) const {
  using std::filesystem::perms;
  std::ofstream file(file_, std::ios::binary);
  std::error_code error;
  std::filesystem::permissions(file_, perms::owner_read | perms::owner_write, error);
  if (!error) file << link << '\n';
}

std::optional<std::string> AddressFile::follow(const std::filesystem::path& folder) {
  constexpr int most_tries = 50;
  // It becomes a browser's argument, so it must be nothing but a link.
  const auto is_link = [](const std::string& text) {
    constexpr std::string_view marks = ":/.#=[]%-_";
    return text.starts_with("http://") && std::ranges::all_of(text, [&](unsigned char letter) {
             return std::isalnum(letter) != 0 || marks.contains(static_cast<char>(letter));
           });
  };
  for (int tries = 0; tries < most_tries; ++tries) {
    std::ifstream file(folder / address_file_name, std::ios::binary);
    if (std::string link; std::getline(file, link) && !file.eof() && is_link(link)) return link;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  return std::nullopt;
}

}  // namespace parlor

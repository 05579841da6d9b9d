#include "engine/file_sniffing.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "engine/errors.hpp"

namespace parlor {

namespace {

using namespace std::string_view_literals;

struct Magic {
  std::size_t offset;
  std::string_view bytes;
  const char* format;
  Error (*error)(const ErrorArgument& format);
};

/// An office document is a zip, and is known by the name of its first entry.
constexpr std::size_t first_zip_name = 30;

constexpr std::array magics{
    Magic{0, "\x1F\x8B", "gzip", errors::packed_file},
    Magic{0, "7z\xBC\xAF", "7z", errors::packed_file},
    Magic{0, "Rar!\x1A", "RAR", errors::packed_file},
    Magic{1, "7zXZ\0"sv, "xz", errors::packed_file},
    Magic{4, "1AY&SY", "bzip2", errors::packed_file},
    Magic{0, "\x28\xB5\x2F\xFD", "Zstandard", errors::packed_file},
    Magic{257, "ustar", "tar", errors::packed_file},
    Magic{0, "{\\rtf", "RTF", errors::formatted_document},
    Magic{0, "%PDF-", "PDF", errors::formatted_document},
    Magic{0, "\xD0\xCF\x11\xE0", "Microsoft Office", errors::formatted_document},
    Magic{first_zip_name, "[Content_Types].xml", "Microsoft Office", errors::formatted_document},
    Magic{first_zip_name, "_rels/", "Microsoft Office", errors::formatted_document},
    Magic{first_zip_name, "docProps/", "Microsoft Office", errors::formatted_document},
    Magic{first_zip_name, "word/", "Microsoft Office", errors::formatted_document},
    Magic{first_zip_name, "xl/", "Microsoft Office", errors::formatted_document},
    Magic{first_zip_name, "mimetypeapplication/vnd.oasis", "OpenDocument", errors::formatted_document},
    Magic{0, "\x89PNG", "PNG", errors::picture_file},
    Magic{0, "\xFF\xD8\xFF", "JPEG", errors::picture_file},
    Magic{0, "GIF8", "GIF", errors::picture_file},
    Magic{8, "WEBPVP8", "WebP", errors::picture_file},
};

/// Its start, with only the ASCII, which reads the same after a byte order mark and in UTF-16.
std::string ascii_start(std::string_view content) {
  constexpr std::size_t searched_bytes = std::size_t{64} * 1024;
  std::string start(content.substr(0, searched_bytes));
  std::erase_if(start, [](unsigned char byte) { return byte == 0 || byte > '~'; });
  return boost::trim_left_copy(start);
}

}  // namespace

std::optional<Error> foreign_format(std::string_view content) {
  for (const auto& [offset, bytes, format, error] : magics) {
    if (offset == first_zip_name && !content.starts_with("PK")) continue;
    if (content.size() > offset && content.substr(offset).starts_with(bytes)) return error(format);
  }
  const std::string start = ascii_start(content);
  if (boost::istarts_with(start, "<!doctype html") || boost::istarts_with(start, "<html"))
    return errors::web_page();
  return std::nullopt;
}

std::vector<std::string> leading_toml_keys(std::string_view content) {
  std::vector<std::string> lines;
  std::vector<std::string> keys;
  for (std::string& line : boost::split(lines, ascii_start(content), boost::is_any_of("\r\n"))) {
    boost::trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    std::string key = boost::trim_copy(line.substr(0, line.find('=')));
    if (!line.contains('=') || !boost::all(key, boost::is_alnum() || boost::is_any_of("-_."))) break;
    keys.push_back(std::move(key));
  }
  return keys;
}

bool is_like_rules(std::string_view content) {
  return std::ranges::count(leading_toml_keys(content), "game") > 0;
}

}  // namespace parlor

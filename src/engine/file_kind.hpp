#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"
#include "engine/error.hpp"

namespace parlor {

/// One form in which a stored file can be downloaded.
struct Export {
  std::string format;  ///< Also its extension, without the dot.
  /// Writes a new file at `to`. A match may have `file` open meanwhile. `name` is the document's.
  std::function<Expected<void>(const std::filesystem::path& file, const std::string& name,
                               const std::filesystem::path& to)>
      write;
};

/// Who supplied a file, which limits how much work it may cause.
enum class Trust : bool { visitor, owner };

struct FileImport {
  std::filesystem::path from;
  std::filesystem::path to;  ///< A new file.
  Trust trust = Trust::visitor;
  std::int64_t max_bytes = 0;  ///< The import stops as soon as `to` is larger.
};

/// The result of validating a file.
struct Findings {
  Errors problems;  ///< Any of these stops play.
  Errors warnings;
};

/// A kind of file that people write or keep for a game.
struct FileKind {
  std::string name;
  std::vector<std::string> extensions;  ///< In lower case, with the dot. A download gets the first.
  std::size_t max_bytes = 0;
  /// What the file holds, as an object for `parlor inspect` and for lists of documents, which take their
  /// title from its "name". The content is untrusted. It is called on any thread.
  std::function<std::expected<nlohmann::json, Errors>(std::string_view content)> inspect;
  std::string_view
      signature;  ///< What such a file begins with, if it can be known by that whatever its name.
  bool is_edited = false;  ///< It is stored in the database whatever its size, so that it can be replaced.

  // The rest are optional, and like `inspect` are called on any thread.

  /// For a kind that also comes as a folder: whether this is one. `inspect_at` and `validate_at` then read
  /// it.
  std::function<bool(const std::filesystem::path& folder)> claims_folder;
  /// For a kind that shares an extension with another: whether a file that has the extension is of this kind.
  std::function<bool(std::string_view content)> claims;
  /// For a kind that refers to files beside it, or is too large for memory: used in place of `inspect`.
  std::function<std::expected<nlohmann::json, Errors>(const std::filesystem::path& file)> inspect_at;
  /// For a kind that can be read and yet not be played: what `parlor validate` uses in place of `inspect`.
  std::function<Findings(const std::filesystem::path& file)> validate_at;
  /// For a map: its `MatchSetup::document`, with all that it refers to on the disk, or why it cannot be
  /// played.
  std::function<std::expected<Buffer, Errors>(const std::filesystem::path& file)> read_to_play;
  /// Creates a new file from the request's parameters. With none, it makes a default one.
  std::function<Expected<Buffer>(const nlohmann::json& params)> create;
  /// Converts an upload to the form that is stored.
  std::function<Expected<Buffer>(std::string_view upload)> normalize;

  // For large files. Neither holds the whole file in memory.

  /// Used in place of `normalize`. Returns the new file's facts, with its "kind" and any "remarks".
  std::function<Expected<nlohmann::json>(const FileImport& request)> import_file;
  /// For a file that matches change in place. The first is its own format.
  std::vector<Export> exports;
};

/// `kind.inspect`, within the kind's size, and with its name as "kind". It throws nothing.
std::expected<nlohmann::json, Errors> inspect_file(const FileKind& kind, std::string_view content);

}  // namespace parlor

// Copies all that a host keeps from a data folder to PostgreSQL, or back. The source is not changed. The copy
// is read back and compared with it, and is kept only if they agree.

#pragma once

#include <filesystem>
#include <functional>

#include "store/backup.hpp"

namespace parlor {

struct TransferProgress {
  enum class Stage : bool { copying, checking };

  Stage stage{};
  std::string_view part;  ///< A table, or "files".
  std::int64_t done = 0;  ///< In rows, or in files.
  std::int64_t total = 0;
};
using OnProgress = std::function<void(const TransferProgress&)>;

/// No host may be running with either, and the database must have no profiles.
Expected<Backup> copy_to_database(const std::filesystem::path& folder, const std::string& url,
                                  const Games& games, const OnProgress& on_progress);
/// A snapshot, for which nodes need not stop. The folder must be new or empty.
Expected<Backup> copy_to_folder(const std::string& url, const std::filesystem::path& folder,
                                const OnProgress& on_progress);

}  // namespace parlor

// The commands that copy all that a host keeps: `backup` and `migrate`.

#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "cli/commands.hpp"
#include "cli/errors.hpp"
#include "store/transfer.hpp"

namespace parlor {

namespace {

/// The URL is never printed, since it may have a password.
constexpr std::string_view the_database = "the database";

Exit report_copy(const Expected<Backup>& copied, std::string_view from, std::string_view to,
                 std::string_view name) {
  if (!copied) return report_error(copied.error().text());
  fmt::print("Copied {} to {}. Documents: {}.\n", from, to, copied->documents);
  if (copied->problems.empty()) return Exit::success;
  for (const Error& one : copied->problems) report_error(one.text());
  return report_error(fmt::format("the {} is not whole. Missing or damaged: {}. All the rest is in it.", name,
                                  copied->problems.size()));
}

/// Prints a line as each part is done, and every second until then.
OnProgress progress_printer() {
  using Clock = std::chrono::steady_clock;
  return [printed_at = Clock::now()](const TransferProgress& progress) mutable {
    if (progress.done < progress.total && Clock::now() - printed_at < std::chrono::seconds(1)) return;
    printed_at = Clock::now();
    const char* verb = progress.stage == TransferProgress::Stage::checking ? "checked"
                       : progress.part == "files"                          ? "copied and checked"
                                                                           : "copied";
    fmt::print(stderr, "{}: {} of {} {}\n", progress.part, progress.done, progress.total, verb);
  };
}

}  // namespace

Exit backup(const ServeArguments& arguments, const std::string& target, const Games& games) {
  if (const std::string& url = arguments.server.database; !url.empty())
    return report_copy(copy_to_folder(url, path_from_utf8(target), progress_printer()), the_database, target,
                       "backup");
  const auto folder = data_folder(arguments);
  if (!folder) return report_error(folder.error().text());
  return report_copy(back_up(*folder, path_from_utf8(target), games), utf8_of(*folder), target, "backup");
}

Exit migrate(const ServeArguments& arguments, Direction direction, const Games& games) {
  const std::string& url = arguments.server.database;
  if (url.empty()) return report_error(errors::no_database().text(), Exit::usage);
  const auto folder = data_folder(arguments);
  if (!folder) return report_error(folder.error().text());
  if (direction == Direction::to_folder)
    return report_copy(copy_to_folder(url, *folder, progress_printer()), the_database, utf8_of(*folder),
                       "copy");
  return report_copy(copy_to_database(*folder, url, games, progress_printer()), utf8_of(*folder),
                     the_database, "copy");
}

}  // namespace parlor

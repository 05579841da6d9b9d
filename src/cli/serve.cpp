// The commands that work on a data folder.

#include <fmt/format.h>

#include <cstdio>
#include <tuple>

#include "cli/commands.hpp"
#include "cli/desktop.hpp"
#include "host/log.hpp"
#include "store/backup.hpp"

namespace parlor {

namespace {

OrProblem<std::filesystem::path> data_folder(const ServeArguments& arguments) {
  if (!arguments.data.empty()) return arguments.data;
  if (auto folder = user_data_folder()) return std::move(*folder);
  return problem("there is no home folder to keep data in. Name a folder with --data.");
}

void welcome(const ServeArguments& arguments, const ServerLinks& links) {
  // A key that lasts must not end up in a service's journal.
  if (arguments.server.owner_key.empty()) {
    fmt::print("Parlor is running at {}\nThat link makes you its owner, so keep it to yourself.\n",
               links.owner);
  } else {
    fmt::print("Parlor is running at {}\nTo be its owner, add #owner= and your key to its address.\n",
               links.home);
  }
  if (links.shared) fmt::print("Friends can join at {}\n", *links.shared);
  if (!links.shared) fmt::print("Only this computer can connect until you press Invite.\n");
  fmt::print("Press Ctrl+C to stop.\n");
  std::ignore = std::fflush(stdout);
  if (!arguments.no_open && !open_in_browser(links.owner))
    complain("could not start a browser; open the link yourself.");
}

}  // namespace

Exit serve(const ServeArguments& arguments, const Games& games) {
  const auto folder = data_folder(arguments);
  if (!folder) return complain(folder.error().text());
  const Log log(
      static_cast<Severity>(std::ranges::find(severity_names, arguments.log_level) - severity_names.begin()));
  const auto store = Store::open(*folder);
  if (!store) return complain(store.error().text());

  const auto served = run_server(arguments.server, **store, games, embedded_web_client(),
                                 [&](const ServerLinks& links) { welcome(arguments, links); });
  if (!served) return complain(served.error().text());
  fmt::print("\nParlor has stopped.\n");
  return Exit::success;
}

Exit backup(const ServeArguments& arguments, const std::string& target, const Games& games) {
  const auto folder = data_folder(arguments);
  const auto documents = folder ? back_up(*folder, target, games) : std::unexpected(folder.error());
  if (!documents) return complain(documents.error().text());
  fmt::print("Copied {} to {}. Documents: {}.\n", folder->string(), target, *documents);
  return Exit::success;
}

}  // namespace parlor

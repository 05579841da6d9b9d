#include <fmt/format.h>

#include <cstdio>
#include <tuple>

#include "cli/commands.hpp"
#include "cli/desktop.hpp"

namespace parlor {

Exit serve(const ServeArguments& arguments, const Games& games) {
  const auto folder = arguments.data.empty() ? user_data_folder() : std::filesystem::path(arguments.data);
  if (!folder) return complain("there is no home folder to keep data in. Name a folder with --data.");
  const auto store = Store::open(*folder);
  if (!store) return complain(store.error().text());

  const auto served = run_server(arguments.server, **store, games, [&](const ServerLinks& links) {
    fmt::print("Parlor is running at {}\n", links.owner);
    fmt::print("That link makes you its owner, so keep it to yourself.\n");
    if (links.shared) fmt::print("Friends can join at {}\n", *links.shared);
    if (!links.shared) fmt::print("Only this computer can connect until you press Invite.\n");
    fmt::print("Press Ctrl+C to stop.\n");
    std::ignore = std::fflush(stdout);
    if (!arguments.no_open && !open_in_browser(links.owner))
      complain("could not start a browser; open the link yourself.");
  });
  if (!served) return complain(served.error().text());
  fmt::print("\nParlor has stopped.\n");
  return Exit::success;
}

}  // namespace parlor

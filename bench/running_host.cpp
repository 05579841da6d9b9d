#include "running_host.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "host/secrets.hpp"

namespace parlor::bench {

namespace fs = std::filesystem;
using nlohmann::json;

namespace {

std::string between(const std::string& text, std::string_view before, char after) {
  const std::size_t start = text.find(before) + before.size();
  return text.substr(start, text.find(after, start) - start);
}

}  // namespace

RunningHost::RunningHost(const Settings& settings)
    : folder_(fs::temp_directory_path() / ("parlor-bench-" + random_word(10))), key_(random_word(24)) {
  const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("parlor");
  if (!fs::exists(program)) throw std::runtime_error(fmt::format("{} is not built", program.string()));
  const std::string config = (folder_ / "settings.toml").string();
  fs::create_directory(folder_);
  std::ofstream(folder_ / "rules.toml") << settings.rules;
  std::ofstream(config) << fmt::format(
      R"(
    port = 0
    data = "data"
    no-open = true
    log-level = "warning"
    owner-key = "{0}"
    metrics-token = "{0}"
    loops = {1}
    rules = [{2}]
    max-connections-per-address = 4000
    max-requests-per-second = 100000
    max-profiles-per-hour = 100000
    max-uploads-per-minute = 100000
    max-recordings-mb = 20
    {3})",
      key_, settings.core ? 1 : 0, settings.rules.empty() ? "" : "'rules.toml'",
      settings.database.empty() ? "" : fmt::format("database = {:?}", settings.database));
  process_.emplace([&] {
    if (settings.core) pin_to_core(*settings.core);
    execl(program.c_str(), "parlor", "--config", config.c_str(), nullptr);
  });
  port_ = std::stoi(between(process_->read_line(), "127.0.0.1:", '/'));
  build_ = between(fetch(port_, {.path = "/"}), R"(name="parlor-build" content=")", '"');
}

RunningHost::~RunningHost() {
  process_.reset();
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string RunningHost::new_profile() const {
  return json::parse(fetch(port_, {.method = "POST", .path = "/api/profiles", .body = "{}"})).at("token");
}

std::string RunningHost::new_room(const std::string& token, const json& params) const {
  const HttpCall call{.method = "POST", .path = "/api/rooms", .token = token, .body = params.dump()};
  return json::parse(fetch(port_, call)).at("code");
}

json RunningHost::as_owner(const std::string& method, const std::string& path) const {
  return json::parse(fetch(port_, {.method = method, .path = "/api/owner/" + path, .owner_key = key_}));
}

bool RunningHost::has_room(const std::string& code) const {
  const json status = as_owner("GET", "status");
  const auto find = [&](const char* list, const char* key, const json& value) {
    return *std::ranges::find_if(status.at(list), [&](const json& one) { return one.at(key) == value; });
  };
  return find("rooms", "code", code).at("node") ==
         find("nodes", "address", fmt::format("127.0.0.1:{}", port_)).at("id");
}

double RunningHost::metric(const std::string& name) const {
  return std::stod(between(fetch(port_, {.path = "/metrics", .token = key_}), "\n" + name + " ", '\n'));
}

std::map<double, double> RunningHost::lateness(std::string_view game) const {
  const std::string series = fmt::format(R"(parlor_tick_late_seconds_bucket{{game="{}",le=")", game);
  std::istringstream metrics(fetch(port_, {.path = "/metrics", .token = key_}));
  std::map<double, double> counts;
  for (std::string line; std::getline(metrics, line);) {
    if (line.starts_with(series))
      counts[1000 * std::stod(between(line, series, '"'))] = std::stod(line.substr(line.rfind(' ')));
  }
  return counts;
}

}  // namespace parlor::bench

#include "store/real_kind.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/errors.hpp"
#include "engine/file_bytes.hpp"
#include "engine/file_sniffing.hpp"
#include "engine/pack.hpp"
#include "store/errors.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

constexpr std::uintmax_t max_sample_bytes = std::uintmax_t{32} << 20U;

bool has_signature(const FileKind& kind, std::string_view sample) {
  return !kind.signature.empty() && sample.starts_with(kind.signature);
}

bool can_read(const FileKind& kind, std::string_view sample) {
  return sample.size() == max_sample_bytes ? has_signature(kind, sample)
                                           : inspect_file(kind, sample).has_value();
}

}  // namespace

std::string sample_of(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  return error ? "" : read_bytes(file, std::min(size, max_sample_bytes)).value_or("");
}

std::optional<RealKind> kind_by_content(const Games& games, std::string_view sample,
                                        std::string_view except) {
  std::vector<RealKind> all{{replay_file_kind(games)}};
  for (const auto& game : games) {
    for (FileKind& kind : game->file_kinds()) all.push_back({std::move(kind), game.get()});
  }
  for (RealKind& one : all) {
    if (one.kind.name != except && can_read(one.kind, sample)) return std::move(one);
  }
  return std::nullopt;
}

std::optional<Error> other_kind(const Games& games, const FileKind& wanted, std::string_view sample) {
  if (sample.empty()) return errors::empty_file();
  if (has_signature(wanted, sample)) return std::nullopt;
  if (auto foreign = foreign_format(sample)) return foreign;
  if (const auto real = kind_by_content(games, sample, wanted.name)) {
    if (real->game == nullptr) return errors::is_a_replay();
    return errors::is_other_kind({.kind = real->kind.name, .game = real->game->title()});
  }
  if (wanted.name == Pack::kind) return std::nullopt;
  if (is_like_rules(sample)) return errors::is_a_rules_file();
  if (sample.starts_with("PK\x03\x04") && std::ranges::count(wanted.extensions, ".zip") == 0)
    return errors::is_a_zip();
  return std::nullopt;
}

}  // namespace parlor

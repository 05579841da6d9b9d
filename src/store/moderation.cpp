#include "store/moderation.hpp"

#include "store/json_rows.hpp"

namespace parlor {

bool Moderation::add(const PlayerReport& report) {
  // No profile has the id 0, so a flag's reporter is stored as NULL.
  const ProfileId reporter = report.reporter.value_or(ProfileId{});
  SQLite::Transaction transaction(database_);
  execute(database_, "DELETE FROM reports WHERE accused = ? AND coalesce(reporter, 0) = ? AND reason = ?",
          report.accused.id, reporter, report.reason);
  auto counts = prepare(
      database_, "SELECT count(*), total(reporter = ?1) FROM reports WHERE (reporter IS NULL) = (?1 = 0)",
      reporter);
  counts.executeStep();
  if (counts.getColumn(0).getInt() >= max_reports || counts.getColumn(1).getInt() >= max_reports_by_one)
    return false;
  counts.reset();

  const int added = execute(database_, R"(
    INSERT INTO reports (accused, name, address, reporter, game, reason, note, figures, replay_file)
    SELECT id, ?, ?, nullif(?, 0), ?, ?, ?, ?, coalesce((SELECT file FROM documents WHERE id = ?), '')
    FROM profiles WHERE id = ?)",
                            report.accused.name, report.address, reporter, report.game, report.reason,
                            report.note, report.figures, report.replay, report.accused.id);
  if (added == 0) return true;
  const std::int64_t id = database_.getLastInsertRowid();
  for (const auto& [speaker, text] : report.chat) {
    execute(database_, "INSERT INTO report_lines SELECT ?, id, ?, ? FROM profiles WHERE id = ?", id,
            speaker.name, text, speaker.id);
  }
  transaction.commit();
  return true;
}

nlohmann::json Moderation::reports() {
  nlohmann::json all = rows_as_json(prepare(database_, R"(
    SELECT reports.id, accused AS profile, reports.name, address, reporter, profiles.name AS reporter_name, game, reason,
      note, figures, reports.created_at,
      (SELECT min(id) FROM documents WHERE file = replay_file AND file != '' AND NOT recording) AS replay,
      EXISTS (SELECT 1 FROM documents WHERE file = replay_file AND recording) AS recording
    FROM reports LEFT JOIN profiles ON profiles.id = reporter ORDER BY reports.id)"));
  for (nlohmann::json& report : all) {
    report["figures"] = nlohmann::json::parse(report["figures"].get<std::string>());
    report["recording"] = report["recording"] == 1;
    report["chat"] = rows_as_json(
        prepare(database_, "SELECT profile, name, text FROM report_lines WHERE report = ? ORDER BY rowid",
                report["id"].get<std::int64_t>()));
  }
  return all;
}

bool Moderation::remove_report(std::int64_t id) {
  return execute(database_, "DELETE FROM reports WHERE id = ?", id) > 0;
}

std::optional<std::int64_t> Moderation::add(const Sanction& sanction) {
  if (sanction.profile && !find_profile(database_, *sanction.profile)) return std::nullopt;
  execute(
      database_,
      "INSERT INTO sanctions (is_ban, profile, address, ends_at) VALUES (?, nullif(?, 0), nullif(?, ''), ?)",
      sanction.is_ban, sanction.profile.value_or(ProfileId{}), sanction.address, sanction.ends_at);
  return database_.getLastInsertRowid();
}

nlohmann::json Moderation::sanctions() {
  return rows_as_json(prepare(database_, R"(
    SELECT sanctions.id, iif(is_ban, 'ban', 'mute') AS kind, profile, name, address, ends_at
    FROM sanctions LEFT JOIN profiles ON profiles.id = profile WHERE ends_at > unixepoch() ORDER BY sanctions.id DESC)"));
}

bool Moderation::remove_sanction(std::int64_t id) {
  return execute(database_, "DELETE FROM sanctions WHERE id = ?", id) > 0;
}

Restrictions Moderation::restrictions(ProfileId profile, const std::string& address) {
  auto row = prepare(database_, R"(
    SELECT max(ends_at * is_ban), max(ends_at * (NOT is_ban)) FROM sanctions
    WHERE (profile = ?1 OR address = ?2) AND ends_at > unixepoch() AND ?1 IS NOT (SELECT owner FROM host))",
                     profile, address);
  row.executeStep();
  return {row.getColumn(0).getInt64(), row.getColumn(1).getInt64()};
}

void Moderation::remove_expired() {
  execute(database_, "DELETE FROM sanctions WHERE ends_at <= unixepoch()");
  execute(database_, "DELETE FROM reports WHERE created_at < unixepoch() - ?",
          static_cast<std::int64_t>(std::chrono::seconds(report_lifetime).count()));
}

}  // namespace parlor

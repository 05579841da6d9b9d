#include "store/moderation.hpp"

#include "store/json_rows.hpp"

namespace parlor {

bool Moderation::add(const PlayerReport& report) {
  // No profile has the id 0, so a flag's reporter is stored as NULL.
  const ProfileId reporter = report.reporter.value_or(ProfileId{});
  Transaction transaction(database_);
  database_.execute("DELETE FROM reports WHERE accused = ? AND coalesce(reporter, 0) = ? AND reason = ?",
                    report.accused.id, reporter, report.reason);
  const Row counts = database_.select_one(
      "SELECT count(*), count(*) FILTER (WHERE reporter = ?1) FROM reports WHERE (reporter IS NULL) = (?1 = "
      "0)",
      reporter);
  if (counts.number(0) >= max_reports || counts.number(1) >= max_reports_by_one) return false;

  const Rows added =
      database_.modify(R"(
    INSERT INTO reports (accused, name, address, reporter, game, reason, note, figures, replay_file)
    SELECT id, ?, ?, nullif(?, 0), ?, ?, ?, ?, coalesce((SELECT file FROM documents WHERE id = ?), '')
    FROM profiles WHERE id = ? RETURNING id)",
                       report.accused.name, report.address, reporter, report.game, report.reason, report.note,
                       report.figures, report.replay, report.accused.id);
  if (added.empty()) return true;
  const std::int64_t id = added[0].number(0);
  for (const auto& [speaker, text] : report.chat) {
    database_.execute("INSERT INTO report_lines SELECT ?, id, ?, ? FROM profiles WHERE id = ?", id,
                      speaker.name, text, speaker.id);
  }
  transaction.commit();
  return true;
}

nlohmann::json Moderation::reports() {
  nlohmann::json all = rows_as_json(database_.select(R"(
    SELECT reports.id, accused AS profile, reports.name, address, reporter, profiles.name AS reporter_name, game, reason,
      note, figures, reports.created_at,
      (SELECT min(id) FROM documents WHERE file = replay_file AND file != '' AND recording = 0) AS replay,
      EXISTS (SELECT 1 FROM documents WHERE file = replay_file AND recording = 1) AS recording
    FROM reports LEFT JOIN profiles ON profiles.id = reporter ORDER BY reports.id)"));
  for (nlohmann::json& report : all) {
    report["figures"] = nlohmann::json::parse(report["figures"].get<std::string>());
    report["recording"] = report["recording"] == 1;
    report["chat"] = rows_as_json(
        database_.select("SELECT profile, name, text FROM report_lines WHERE report = ? ORDER BY rowid",
                         report["id"].get<std::int64_t>()));
  }
  return all;
}

bool Moderation::remove_report(std::int64_t id) {
  return database_.execute("DELETE FROM reports WHERE id = ?", id) > 0;
}

std::optional<std::int64_t> Moderation::add(const Sanction& sanction) {
  if (sanction.profile && !find_profile(database_, *sanction.profile)) return std::nullopt;
  const Rows added = database_.modify(
      "INSERT INTO sanctions (is_ban, profile, address, ends_at) VALUES (?, nullif(?, 0), nullif(?, ''), ?) "
      "RETURNING id",
      sanction.is_ban, sanction.profile.value_or(ProfileId{}), sanction.address, sanction.ends_at);
  return added.at(0).number(0);
}

nlohmann::json Moderation::sanctions() {
  return rows_as_json(database_.select(R"(
    SELECT sanctions.id, CASE is_ban WHEN 1 THEN 'ban' ELSE 'mute' END AS kind, profile, name, address, ends_at
    FROM sanctions LEFT JOIN profiles ON profiles.id = profile WHERE ends_at > unixepoch() ORDER BY sanctions.id DESC)"));
}

bool Moderation::remove_sanction(std::int64_t id) {
  return database_.execute("DELETE FROM sanctions WHERE id = ?", id) > 0;
}

Restrictions Moderation::restrictions(ProfileId profile, const std::string& address) {
  const Row row = database_.select_one(R"(
    SELECT max(ends_at * is_ban), max(ends_at * (1 - is_ban)) FROM sanctions
    WHERE (profile = ?1 OR address = ?2) AND ends_at > unixepoch() AND NOT EXISTS (SELECT 1 FROM host WHERE owner = ?1))",
                                       profile, address);
  return {row.number(0), row.number(1)};
}

void Moderation::remove_expired() {
  database_.execute("DELETE FROM sanctions WHERE ends_at <= unixepoch()");
  database_.execute("DELETE FROM reports WHERE created_at < unixepoch() - ?",
                    std::chrono::seconds(report_lifetime).count());
}

}  // namespace parlor

#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/services.hpp"
#include "engine/world_file.hpp"
#include "host/game_selection.hpp"
#include "host/save_writer.hpp"
#include "host/scoresheet.hpp"

namespace parlor {

/// The host's services for one match. Jobs that finish after it is destroyed are not completed.
class HostServices final : public Services {
 public:
  /// Is given each call into the match that completes a job, and must make it.
  using Deliver = std::function<void(const Job::Completion&)>;

  /// The selection must outlive it.
  HostServices(Loop& loop, AsyncStore& store, std::weak_ptr<SaveWriter> writer, const Scoresheet& scoresheet,
               const GameSelection& selection, Deliver deliver)
      : loop_(loop),
        store_(store),
        writer_(std::move(writer)),
        scoresheet_(scoresheet),
        selection_(selection),
        world_file_(*this, selection.world_file ? selection.world_file->file : ""),
        deliver_(std::make_shared<Deliver>(std::move(deliver))) {}

  void save(SavedGame game) override;
  void finish(std::vector<Score> scores) override;
  void read_progress(PersonId person, std::function<void(const Progress&)> done) override;
  void submit(Job job) override;
  /// As given to `finish`.
  [[nodiscard]] const std::vector<Score>& scores() const { return scores_; }
  /// Null if the match has none.
  WorldFileAccess* world_file() { return world_file_.name.empty() ? nullptr : &world_file_; }

 private:
  using JobResult = Expected<Job::Completion>;

  /// On a node, reads run on the job pool, so that they go on while writes wait for the database.
  struct WorldFileReads final : JobQueue {
    explicit WorldFileReads(HostServices& owner) : services(owner) {}
    void submit(Job job) override;

    HostServices& services;
  };

  struct StoredWorldFile final : WorldFileAccess {
    StoredWorldFile(HostServices& owner, std::string file)
        : services(owner), name(std::move(file)), edited(name.empty() ? nullptr : owner.store_.edit(name)) {}
    void submit(Job job) override;
    JobQueue& for_reading() override {
      return services.store_.is_shared() ? static_cast<JobQueue&>(reads) : *this;
    }
    [[nodiscard]] std::filesystem::path path() const override { return edited->path(); }
    [[nodiscard]] std::string host_id() const override { return services.store_.host_id(); }
    void read_document(std::string id, std::string kind, std::function<void(Expected<Buffer>)> done) override;

    HostServices& services;
    std::string name;
    std::shared_ptr<EditedFile> edited;
    WorldFileReads reads{services};
  };

  /// The callback that completes the job on the loop, unless these services are gone by then.
  [[nodiscard]] std::function<void(const JobResult&)> completer(Job job) const;

  Loop& loop_;
  AsyncStore& store_;
  std::weak_ptr<SaveWriter> writer_;
  const Scoresheet& scoresheet_;
  const GameSelection& selection_;
  std::vector<Score> scores_;
  StoredWorldFile world_file_;
  std::shared_ptr<Deliver> deliver_;
};

}  // namespace parlor

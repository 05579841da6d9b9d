#include "host/world_file_monitor.hpp"

namespace parlor {

void WorldFileMonitor::update() {
  edited_ = edited_ || writer_.has_unsaved_work();
  if (is_checking_ || context_.loop.now() < next_check_) return;
  is_checking_ = true;
  next_check_ = context_.loop.now() + std::chrono::seconds(1);
  const auto may_grow = [file = file_, quota = context_.limits.quota()](Store& store) {
    store.documents().update_size(file.id);
    return store.documents().kept_by(file.owner).bytes < quota.bytes && store.space().available() > 0;
  };
  context_.store.ask<bool>(may_grow, [weak = weak_from_this()](const Expected<bool>& allowed) {
    const auto self = weak.lock();
    if (!self) return;
    self->is_checking_ = false;
    self->writer_.allow_growth(allowed.value_or(false));
  });
  if (std::exchange(edited_, writer_.has_unsaved_work()))
    context_.store.tell([id = file_.id](Store& store) { store.documents().outdate_facts(id); });
}

void WorldFileMonitor::close() {
  context_.store.tell([id = file_.id, edited = edited_](Store& store) {
    store.documents().touch(id);
    if (edited) store.documents().outdate_facts(id);
  });
}

}  // namespace parlor

#pragma once

#include <string>
#include <vector>

#include "search/task.hpp"

namespace jackdaw::search {

/// Does a task of kind Callers. A call counts when every run that touches its buffer goes past the
/// end, whatever the call leaves open, or when one does and the call gives too great a length.
[[nodiscard]] std::vector<Finding> findOverruns(const Task& task, Evaluator& evaluator);

/// How `site` causes an access past a buffer, for `Finding::caller`. Empty unless the finding's
/// input has the site's constants and the sizes of its buffers.
[[nodiscard]] std::string blameCaller(const Program& program, const CallSite& site,
                                      const Finding& finding);

} // namespace jackdaw::search

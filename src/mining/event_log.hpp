#pragma once

#include <string>
#include <vector>

#include "mining/parameter.hpp"
#include "mining/uses.hpp"

namespace jackdaw::mining {

/// A kind of event: an activity, a template or an item.
struct Operation {
    std::string name;
    /// When they were observed: one for each "<*>" of a template, then one for each other column.
    std::vector<Parameter> parameters;
};

/// A log as uses, each in the order of time. A step's item indexes `operations`.
struct EventLog {
    std::vector<Operation> operations;
    Uses uses;
    std::size_t earlierUses = 0; ///< Those that have left a window.
};

} // namespace jackdaw::mining

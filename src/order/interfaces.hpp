#pragma once

#include <span>
#include <string>
#include <vector>

#include "order/plan.hpp"

namespace jackdaw::order {

/// A caller and a callee, however many sites join them.
struct Interface {
    calls::FunctionId caller = 0;
    calls::FunctionId callee = 0;
    unsigned sites = 0;
    bool indirect = true; ///< No site calls the callee by name.
};

/// The interfaces of some of the graph's calls, sorted by caller and callee.
[[nodiscard]] std::vector<Interface> interfacesOf(const calls::CallGraph& graph,
                                                  std::span<const std::uint32_t> calls);

/// "main -> read", or "main ~> read" through a pointer, for each interface that `step` adds.
[[nodiscard]] std::vector<std::string> interfaceTexts(const Plan& plan, const Step& step,
                                                      std::span<const std::string> names);

/// The entries of `names` for `functions`.
[[nodiscard]] std::vector<std::string> namesOf(std::span<const calls::FunctionId> functions,
                                               std::span<const std::string> names);

/// A line that tells which files are left out of the plan. Empty when none is.
[[nodiscard]] std::string incompleteNotice(const Plan& plan);

} // namespace jackdaw::order

#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/call_graph.hpp"

namespace jackdaw::order {

/// The functions that `names` give, each as NAME or FILE:NAME. With no names: `main`, handlers,
/// constructors and what vector tables hold and, where there is no `main`, all that is public.
/// Throws InputError, with the choices, for an unknown or ambiguous name and for two `main`s.
[[nodiscard]] std::vector<calls::FunctionId> chooseRoots(const calls::CallGraph& graph,
                                                         std::span<const std::string> names);

} // namespace jackdaw::order

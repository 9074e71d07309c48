#pragma once

#include <string>
#include <string_view>

#include "model/mutant.hpp"

namespace jackdaw::mutate {

/// The lines that the mutant takes out, after "- ", and those that it puts in, after "+ ".
[[nodiscard]] std::string changedLines(std::string_view source, const Mutant& mutant);

} // namespace jackdaw::mutate

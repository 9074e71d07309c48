#pragma once

#include <string>
#include <vector>

#include "emit/scene.hpp"

namespace jackdaw::emit {

/// The statements that declare a test's objects, set its variables and script its stubs.
[[nodiscard]] std::vector<std::string> arrangement(const Scene& scene);

} // namespace jackdaw::emit

#pragma once

#include <string>
#include <vector>

#include "emit/scene.hpp"

namespace jackdaw::emit {

/// The statements that declare a test's objects, set its variables and script its stubs.
[[nodiscard]] std::vector<std::string> arrangement(const Scene& scene);

/// The value of type `type` that lies at `offset` in an object, as an expression.
[[nodiscard]] std::string valueAt(const Scene& scene, std::uint32_t object, std::uint32_t offset,
                                  TypeId type);

} // namespace jackdaw::emit

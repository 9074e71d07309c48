#pragma once

#include <vector>

#include "mutate/confine/supervisor.hpp"

namespace jackdaw::mutate {

/// One thing that a system call is about to do outside its process.
struct Effect {
    enum class Kind : std::uint8_t { Create, Write, Remove, Move, Link, Alter, Connect, Other };

    Kind kind = Kind::Other;
    std::string subject; ///< A canonical path. For Other, the whole deed in words.

    auto operator<=>(const Effect&) const = default;

    /// Such as "remove keep.log".
    [[nodiscard]] std::string text() const;
};

/// Empty when the call will fail by itself, or concerns only Jackdaw's descendants.
[[nodiscard]] std::vector<Effect> effectsOf(const HeldCall& call);

} // namespace jackdaw::mutate

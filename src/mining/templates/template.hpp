#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mining/parameter.hpp"

namespace jackdaw::mining {

/// One kind of line.
struct Template {
    std::string text;               ///< With "<*>" for each parameter.
    std::vector<std::string> words; ///< The constant ones.
    std::uint64_t lines = 0;
    std::vector<Parameter> parameters; ///< One for each "<*>", when they were observed.
};

/// What all the values in one place have in common.
struct CommonText {
    std::string prefix;
    bool varies = false;

    void include(std::string_view value);
};

/// What is known of the lines that have one shape. The vectors have an entry for each mark.
struct ShapeRecord {
    std::uint64_t lines = 0;
    std::vector<CommonText> common;
    std::vector<Parameter> parameters; ///< Empty when they are not observed.
};

struct ShapeView {
    std::string_view text;
    const ShapeRecord* record;
};

/// The template of `shapes`, in each of which `words` occur in this order.
[[nodiscard]] Template templateOf(std::span<const std::string_view> words,
                                  std::span<const ShapeView> shapes, bool withParameters);

} // namespace jackdaw::mining

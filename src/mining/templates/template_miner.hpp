#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "mining/names.hpp"
#include "mining/templates/shape.hpp"
#include "mining/templates/template.hpp"

namespace jackdaw::mining {

struct Templates {
    std::vector<Template> all;          ///< In the order of their first lines.
    std::vector<std::uint32_t> ofShape; ///< Indexes `all`.
};

/// Learns templates from free-text lines. Memory grows with the shapes, not with the lines.
class TemplateMiner {
public:
    /// Observing the parameters' values makes `add` several times slower.
    explicit TemplateMiner(bool withParameters = false) : withParameters_(withParameters) {}

    /// Returns the number of the line's shape.
    std::uint32_t add(std::string_view line);

    [[nodiscard]] std::size_t shapeCount() const { return records_.size(); }

    [[nodiscard]] Templates templates() const;

private:
    std::uint32_t shapeOf(std::string_view line);
    void learnWideShapes();

    bool withParameters_;
    LineScanner scanner_;
    Names shapes_;
    std::vector<ShapeRecord> records_;
    Names constants_;                   ///< The words of the templates that have very many shapes.
    Names wideShapes_;                  ///< Their shapes without the other words.
    std::size_t nextLearning_ = 10'000; ///< In shapes.
};

} // namespace jackdaw::mining

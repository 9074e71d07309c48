#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/program.hpp"

namespace jackdaw {

/// Basis paths are not sought in a function whose cyclomatic number is larger.
inline constexpr std::uint32_t maxCyclomaticNumber = 500;

/// How often a run took each outcome of each branch of one function.
using PathVector = std::vector<std::uint8_t>;

/// The branches of one function, as the coordinates of its paths. Those of callees do not count.
class PathSpace {
public:
    PathSpace(const Program& program, std::uint32_t function);

    /// The most paths that can be independent: one more than the branches' ways to choose.
    [[nodiscard]] std::uint32_t cyclomaticNumber() const { return cyclomaticNumber_; }
    [[nodiscard]] std::uint32_t width() const { return width_; }

    /// Turns the hits of each edge into a path. False when a count has reached its limit of 255.
    bool read(std::span<const std::uint8_t> hits, PathVector& path) const;

private:
    struct Coordinate {
        std::uint32_t edge;
        std::uint32_t index;
    };

    std::vector<Coordinate> coordinates_;
    std::uint32_t width_ = 0;
    std::uint32_t cyclomaticNumber_ = 1;
};

/// The span of some paths. It is kept modulo a prime, which never makes paths seem independent
/// when they are not.
class PathBasis {
public:
    explicit PathBasis(std::uint32_t width);

    /// Whether a path lies outside the span, in one pass over it. It misses one such path in 2^31.
    [[nodiscard]] bool isRaisedBy(const PathVector& path) const;

    /// Returns whether the rank rose.
    bool add(const PathVector& path);

    [[nodiscard]] std::uint32_t rank() const { return static_cast<std::uint32_t>(rows_.size()); }

private:
    /// One at its pivot, and zero at the pivots of the rows before it.
    struct Row {
        std::size_t pivot;
        std::vector<std::uint32_t> values;
    };

    std::vector<Row> rows_;
    std::vector<std::uint32_t> normal_; ///< A random vector at right angles to every row.
};

} // namespace jackdaw

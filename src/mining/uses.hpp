#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace jackdaw::mining {

using ItemId = std::uint32_t;

struct Step {
    ItemId item = 0;
    bool simultaneous = false; ///< With the step before. Such steps are sorted, and certain.
    double probability = 1;    ///< That the step belongs in its use.

    friend auto operator<=>(const Step&, const Step&) = default;
};

/// Sequences of steps: the cases of an event log, or the lines of a file of transactions.
class Uses {
public:
    void add(const Step& step) { steps_.push_back(step); }
    void endUse() { ends_.push_back(steps_.size()); }

    [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
    [[nodiscard]] std::span<const Step> steps() const { return steps_; }
    [[nodiscard]] std::span<const Step> operator[](std::size_t use) const {
        return steps().subspan(ends_[use], ends_[use + 1] - ends_[use]);
    }

private:
    std::vector<Step> steps_;
    std::vector<std::size_t> ends_{0};
};

/// Equal uses, by the first of them.
struct Variant {
    std::size_t use = 0;
    std::size_t count = 0;
};

enum class Equality : std::uint8_t { Items, ItemsAndProbabilities };

/// In the order of their first uses.
[[nodiscard]] std::vector<Variant> variantsOf(const Uses& uses, Equality equality);

} // namespace jackdaw::mining

#include "suite/cover_problem.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include <CbcHeuristic.hpp>
#include <CbcModel.hpp>
#include <CoinPackedMatrix.hpp>
#include <OsiClpSolverInterface.hpp>

namespace jackdaw::suite {
namespace {

using Indexes = CoverProblem::Indexes;

class Solver {
public:
    explicit Solver(CoverProblem problem)
        : problem_(std::move(problem)), isMet_(problem_.rows.size()),
          isOpen_(problem_.rows.size(), true) {}

    CoverSolution solve(int nodes) {
        while (settleChoices(), takeEssential() || dropDominatedRows() || dropDominatedColumns()) {
        }
        const std::size_t forced = chosen_.size();
        Solver greedy = *this;
        greedy.takeGreedily();
        CoverSolution best{greedy.chosen_, std::min(greedy.chosen_.size(), forced + 1)};
        if (best.columns.size() > best.lowerBound && nodes > 0) {
            const std::size_t bound = branchAndBound(best.columns.size() - forced, nodes);
            best = {chosen_.size() > forced ? chosen_ : best.columns, forced + bound};
        }
        return best;
    }

private:
    [[nodiscard]] std::vector<Indexes> columns() const {
        std::vector<Indexes> result(problem_.costs.size());
        for (std::uint32_t row = 0; row < problem_.rows.size(); ++row) {
            for (const std::uint32_t column : isOpen_[row] ? problem_.rows[row] : Indexes{}) {
                result[column].push_back(row);
            }
        }
        return result;
    }

    void take(std::uint32_t column) {
        chosen_.push_back(column);
        for (std::uint32_t row = 0; row < problem_.rows.size(); ++row) {
            if (isOpen_[row] && std::ranges::binary_search(problem_.rows[row], column)) {
                isOpen_[row] = false;
                isMet_[row] = true;
            }
        }
    }

    /// Drops the choices that are met anyway, and the rows that only those needed.
    void settleChoices() {
        const auto isSure = [&](std::uint32_t row) {
            return isMet_[row] || problem_.isRequired[row];
        };
        std::erase_if(problem_.choices, [&](const std::vector<Indexes>& ways) {
            return std::ranges::any_of(
                ways, [&](const Indexes& way) { return std::ranges::all_of(way, isSure); });
        });
        isInChoice_.assign(problem_.rows.size(), false);
        for (const std::vector<Indexes>& ways : problem_.choices) {
            for (const Indexes& way : ways) {
                for (const std::uint32_t row : way) {
                    isInChoice_[row] = true;
                }
            }
        }
        for (std::uint32_t row = 0; row < problem_.rows.size(); ++row) {
            isOpen_[row] = isOpen_[row] && (problem_.isRequired[row] || isInChoice_[row]);
        }
    }

    bool takeEssential() {
        const std::size_t before = chosen_.size();
        for (std::uint32_t row = 0; row < problem_.rows.size(); ++row) {
            if (isOpen_[row] && problem_.isRequired[row] && problem_.rows[row].size() == 1) {
                take(problem_.rows[row][0]);
            }
        }
        return chosen_.size() > before;
    }

    /// A row is met whenever a required row with fewer columns, all among its own, is.
    bool dropDominatedRows() {
        bool changed = false;
        const std::vector<Indexes> rowsOf = columns();
        for (std::uint32_t row = 0; row < problem_.rows.size(); ++row) {
            if (!isOpen_[row] || !problem_.isRequired[row]) {
                continue;
            }
            for (const std::uint32_t other : rowsOf[problem_.rows[row][0]]) {
                if (other != row && isOpen_[other] &&
                    std::ranges::includes(problem_.rows[other], problem_.rows[row])) {
                    isOpen_[other] = false;
                    isMet_[other] = changed = true;
                }
            }
        }
        return changed;
    }

    bool dropDominatedColumns() {
        const std::vector<Indexes> rowsOf = columns();
        std::vector<bool> isDropped(rowsOf.size());
        const auto merit = [&](std::uint32_t column) {
            return std::tuple(rowsOf[column].size(), ~problem_.costs[column], ~column);
        };
        for (std::uint32_t column = 0; column < rowsOf.size(); ++column) {
            if (rowsOf[column].empty()) {
                continue;
            }
            const std::uint32_t rarest = std::ranges::min(
                rowsOf[column], {}, [&](std::uint32_t row) { return problem_.rows[row].size(); });
            isDropped[column] =
                std::ranges::any_of(problem_.rows[rarest], [&](std::uint32_t other) {
                    return merit(other) > merit(column) &&
                           std::ranges::includes(rowsOf[other], rowsOf[column]);
                });
        }
        for (Indexes& row : problem_.rows) {
            std::erase_if(row, [&](std::uint32_t column) { return isDropped[column]; });
        }
        return std::ranges::find(isDropped, true) != isDropped.end();
    }

    void takeGreedily() {
        for (const std::vector<Indexes>& ways : problem_.choices) {
            const auto extra = [&](const Indexes& way) {
                return std::ranges::count_if(way, [&](std::uint32_t row) {
                    return !isMet_[row] && !problem_.isRequired[row];
                });
            };
            for (const std::uint32_t row : *std::ranges::min_element(ways, {}, extra)) {
                problem_.isRequired[row] = true;
            }
        }
        settleChoices();
        for (std::vector<Indexes> rowsOf = columns();
             std::ranges::find(isOpen_, true) != isOpen_.end();) {
            // A row with few columns weighs more.
            const auto worth = [&](const Indexes& rows) {
                double sum = 0;
                for (const std::uint32_t row : rows) {
                    sum += isOpen_[row] ? 1.0 / static_cast<double>(problem_.rows[row].size()) : 0;
                }
                return sum;
            };
            take(static_cast<std::uint32_t>(std::ranges::max_element(rowsOf, {}, worth) -
                                            rowsOf.begin()));
        }
    }

    /// The variables are the columns in use, then the ways of the choices.
    void load(OsiSolverInterface& solver, const Indexes& used) const {
        CoinPackedMatrix matrix(false, 0.25, 0.25);
        std::vector<double> lower;
        int variables = static_cast<int>(used.size());
        const auto addRow = [&](const Indexes& row, int way) {
            CoinPackedVector terms;
            for (const std::uint32_t column : row) {
                terms.insert(
                    static_cast<int>(std::ranges::lower_bound(used, column) - used.begin()), 1);
            }
            if (way >= 0) {
                terms.insert(way, -1);
            }
            matrix.appendRow(terms);
            lower.push_back(way >= 0 ? 0 : 1);
        };
        for (std::uint32_t row = 0; row < problem_.rows.size(); ++row) {
            if (isOpen_[row] && problem_.isRequired[row]) {
                addRow(problem_.rows[row], -1);
            }
        }
        for (const std::vector<Indexes>& ways : problem_.choices) {
            CoinPackedVector anyWay;
            for (const Indexes& way : ways) {
                for (const std::uint32_t row : way) {
                    if (isOpen_[row] && !problem_.isRequired[row]) {
                        addRow(problem_.rows[row], variables);
                    }
                }
                anyWay.insert(variables++, 1);
            }
            matrix.appendRow(anyWay);
            lower.push_back(1);
        }
        std::vector<double> objective(used.size(), 1);
        objective.resize(variables);
        matrix.setDimensions(static_cast<int>(lower.size()), variables);
        solver.loadProblem(matrix, nullptr, std::vector<double>(variables, 1).data(),
                           objective.data(), lower.data(), nullptr);
        for (int variable = 0; variable < variables; ++variable) {
            solver.setInteger(variable);
        }
    }

    /// Takes a cover of the core with fewer than `limit` columns, if it finds one. Returns a bound.
    std::size_t branchAndBound(std::size_t limit, int nodes) {
        Indexes used;
        const std::vector<Indexes> rowsOf = columns();
        for (std::uint32_t column = 0; column < rowsOf.size(); ++column) {
            if (!rowsOf[column].empty()) {
                used.push_back(column);
            }
        }
        static std::mutex sharedRandomNumbers;
        const std::scoped_lock lock(sharedRandomNumbers);
        OsiClpSolverInterface relaxation;
        relaxation.messageHandler()->setLogLevel(0);
        load(relaxation, used);
        CbcModel model(relaxation);
        model.setLogLevel(0);
        model.setMaximumNodes(nodes);
        model.setMaximumNumberIterations(200 * nodes);
        model.setNumberStrong(0);
        model.setNumberBeforeTrust(0);
        model.setCutoff(static_cast<double>(limit) - 0.999);
        model.setCutoffIncrement(0.999);
        CbcRounding rounding(model);
        model.addHeuristic(&rounding);
        model.branchAndBound();
        const std::size_t before = chosen_.size();
        for (std::size_t i = 0; model.bestSolution() != nullptr && i < used.size(); ++i) {
            if (model.bestSolution()[i] > 0.5) {
                chosen_.push_back(used[i]);
            }
        }
        const std::size_t size = chosen_.size() > before ? chosen_.size() - before : limit;
        const double bound = std::ceil(model.getBestPossibleObjValue() - 1e-6);
        return model.status() == 0
                   ? size
                   : static_cast<std::size_t>(std::clamp(bound, 1.0, static_cast<double>(size)));
    }

    CoverProblem problem_;
    std::vector<bool> isMet_;
    std::vector<bool> isOpen_;
    std::vector<bool> isInChoice_;
    Indexes chosen_;
};

} // namespace

CoverSolution solve(CoverProblem problem, int nodes) {
    return Solver(std::move(problem)).solve(nodes);
}

} // namespace jackdaw::suite

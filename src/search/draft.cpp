#include "search/draft.hpp"

namespace jackdaw::search {

void Draft::keep() {
    // A new cell takes the place of the one that it overrides, so that a long climb stays quick.
    std::vector<Cell>& cells = input_.cells;
    std::size_t size = std::min(kept_, cells.size());
    for (std::size_t next = size; next < cells.size(); ++next) {
        const Cell cell = cells[next];
        std::size_t old = size;
        while (old > 0 &&
               (cells[old - 1].object != cell.object || !cells[old - 1].leaf.overlaps(cell.leaf))) {
            --old;
        }
        const std::size_t place = old > 0 && cells[old - 1].leaf == cell.leaf ? old - 1 : size++;
        cells[place] = cell;
        firstChange_ = std::min(firstChange_, place);
    }
    cells.resize(size);
    kept_ = size;
    firstChange_ = isReshaped_ ? 0 : firstChange_;
    isReshaped_ = false;
}

} // namespace jackdaw::search

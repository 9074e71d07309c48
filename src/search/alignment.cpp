#include "search/alignment.hpp"

#include <algorithm>
#include <bit>

#include "search/objects.hpp"

namespace jackdaw::search {
namespace {

/// That of every object in the search.
constexpr std::uint32_t widestAlignment = 64;

bool canShift(const Types& types, const Input& input, std::uint32_t index) {
    const Object& object = input.objects[index];
    return object.role == Role::Memory && !object.onHeap && types[object.type].isScalar() &&
           std::has_single_bit(types[object.type].size) &&
           sizeOf(types, object) + widestAlignment <= maxObjectSize &&
           std::ranges::none_of(input.objects, [&](const Object& script) {
               return script.role == Role::Volatile && script.key >> 24U == index;
           });
}

} // namespace

std::vector<std::uint32_t> neededAlignments(const Input& input, Evaluator& evaluator) {
    const Types& types = evaluator.program.types;
    std::vector<std::uint32_t> alignments(input.objects.size());
    const Ending ending = evaluator.run(input).ending;
    const std::vector hits(evaluator.hits.begin(), evaluator.hits.end());
    for (std::uint32_t index = 0; index < alignments.size(); ++index) {
        if (!canShift(types, input, index)) {
            continue;
        }
        const std::uint32_t size = types[input.objects[index].type].size;
        const auto minds = [&](std::uint32_t shift) {
            Input shifted = input;
            addRoomBefore(types, shifted, index, shift / size);
            return evaluator.run(shifted).ending != ending ||
                   !std::ranges::equal(hits, evaluator.hits);
        };
        // A pointer that is misaligned stays so under most shifts, so one alone tells too little.
        const auto mindsMultiplesOf = [&](std::uint32_t alignment) {
            constexpr std::uint32_t usualAlignment = 16;
            for (std::uint32_t shift = alignment; shift == alignment || shift < usualAlignment;
                 shift += alignment) {
                if (minds(shift)) {
                    return true;
                }
            }
            return false;
        };
        // A shift that keeps all alignment tells whether it is the room that matters.
        if (minds(widestAlignment) || !mindsMultiplesOf(size)) {
            continue;
        }
        alignments[index] = 2 * size;
        while (alignments[index] < widestAlignment && mindsMultiplesOf(alignments[index])) {
            alignments[index] *= 2;
        }
    }
    return alignments;
}

} // namespace jackdaw::search

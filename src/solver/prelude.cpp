#include "solver/solver.hpp"

namespace jackdaw::solver {

// A probe that is missing here stays a call, which may do anything. Those that wrap the user's
// code are no function-like macros, whose arguments could not hold a pragma.
std::string_view prelude() {
    return R"(
void jackdaw_mark(unsigned condition, unsigned edge);
void jackdaw_require(int is_defined);
JACKDAW_INLINE long jackdaw_plain_index(long long index, jackdaw_bits count, unsigned site) {
    jackdaw_require((jackdaw_bits)index < count);
    return (long)index;
}
JACKDAW_INLINE void jackdaw_keep_frame(unsigned* frame) {}
#undef __JD_SITE
#define __JD_SITE(site) 1
#undef __JD_ACTIVE
#define __JD_ACTIVE(mutant) 0
#undef JACKDAW_RARELY
#define JACKDAW_RARELY(condition) 0
#define jackdaw_edge(condition, edge, left, right) jackdaw_mark(condition, edge)
#define jackdaw_unset(site) jackdaw_require(0)
#define jackdaw_index jackdaw_plain_index
#define jackdaw_text (char*)
#define jackdaw_device(base, offset, size, mode, site) base
#define jackdaw_leave_frame jackdaw_keep_frame
#undef jackdaw_reached
#define jackdaw_reached(mark) 0
#define jackdaw_enter_frame() 0
#define jackdaw_step(site) 0
#define jackdaw_round(site) 0
#define jackdaw_at(site, is_inexact) (void)0
#define jackdaw_callee(function, site) (void)0
#define jackdaw_subtract(left, right) (void)0
#define jackdaw_leap(from, to, site) (void)0
#define jackdaw_output(to, size) (void)0
#define jackdaw_variadic_argument(size, is_float, is_pointer) (void)0
#define jackdaw_enter_variadic() 0
#define jackdaw_leave_variadic jackdaw_keep_frame
#define jackdaw_punned(member) (void)0
#define jackdaw_local(address, size, alignment, is_set) (void)0
#define jackdaw_accessed(base, offset, size, mode, site) (void)0
#define jackdaw_access1(base, offset, mode, site) (void)0
#define jackdaw_access2(base, offset, mode, site) (void)0
#define jackdaw_access4(base, offset, mode, site) (void)0
#define jackdaw_access8(base, offset, mode, site) (void)0
)";
}

} // namespace jackdaw::solver

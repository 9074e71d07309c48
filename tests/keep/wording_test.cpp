// How tests spell what they set and check.

#include "keep/suite_workspace.hpp"

namespace jackdaw {
namespace {

using testing::HasSubstr;

TEST(Wording, AnArrowIsOnlyForAPointerToOneObject) {
    const SuiteWorkspace work;
    work.write("valve.c", R"(#include <stdlib.h>
struct route { int phase; };
struct yard { struct route routes[2]; };
void open_first(struct yard *yard) { yard->routes[0].phase = 3; }
static struct route *made(int count) {
    struct route *routes = malloc(count * sizeof *routes);
    while (routes && count-- > 0) routes[count].phase = 4 + count;
    return routes;
}
struct route *one(void) { return made(1); }
struct route *two(void) { return made(2); }
)");
    ASSERT_THAT(work.gen({"--function", "open_first", "--function", "two"}), ends(0, ""));
    EXPECT_THAT(work.tests(), AllOf(HasSubstr("CHECK_INT(3, yard.routes[0].phase);"),
                                    HasSubstr("CHECK_INT(4, result[0].phase);")));
    ASSERT_THAT(work.gen({"--function", "one"}), ends(0, ""));
    EXPECT_THAT(work.tests(), HasSubstr("CHECK_INT(4, result->phase);"));
}

TEST(Wording, ALongRunInAScriptIsARange) {
    const SuiteWorkspace work;
    work.write("valve.c", R"(int pin(void);
int is_late(void) {
    int waited = 0;
    while (waited < 10 && !pin()) waited++;
    return waited == 9 ? 1 : 0;
}
)");
    ASSERT_THAT(work.gen(), ends(0, "6/6"));
    EXPECT_THAT(work.tests(), HasSubstr("STUB_RETURNS(pin, [0 ... 8] = 0, 1);"));
}

} // namespace
} // namespace jackdaw

#include <gmock/gmock.h>

#include "order/plan_run.hpp"

namespace jackdaw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

TEST(CallGraph, KeepsStaticFunctionsOfOneNameApart) {
    const PlanRun plan(
        {{"a.c", "static void init(void) {} void b(void); int main(void) { init(); b(); }"},
         {"b.c", "static void deep(void) {} static void init(void) { deep(); }\n"
                 "void b(void) { init(); }"}});
    EXPECT_THAT(plan.edges(), UnorderedElementsAre("main -> a.c:init", "main -> b", "b -> b.c:init",
                                                   "b.c:init -> deep"));
}

TEST(CallGraph, CountsAHeadersFunctionOnceAndLeavesSystemFunctionsOut) {
    const PlanRun plan(
        {{"util.h", "#include <stdlib.h>\nvoid leaf(void);\n"
                    "static inline void wrap(void) { leaf(); abort(); }\n"
                    "inline void c99(void) {}"},
         {"a.c", "#include \"util.h\"\nvoid b(void); int main(void) { wrap(); b(); c99(); }"},
         {"b.c", "#include \"util.h\"\nextern void c99(void);\n"
                 "void b(void) { wrap(); } void leaf(void) {}"}});
    EXPECT_THAT(plan.edges(), UnorderedElementsAre("main -> wrap", "main -> b", "main -> c99",
                                                   "b -> wrap", "wrap -> leaf"));
    EXPECT_EQ(plan.function("leaf")["calls"], 1);
    EXPECT_EQ(plan.function("wrap")["file"], "util.h");
    EXPECT_EQ(plan.json["functions"].size(), 5);
    EXPECT_EQ(plan.result.errors, "");
}

TEST(CallGraph, FollowsWeakSymbolsAndAliasesAsALinkerDoes) {
    const PlanRun plan({{"a.c", R"(
        __attribute__((weak)) void hook(void) {}
        __attribute__((weak)) void kept(void) {}
        static void fallback(void) {}
        void tick(void) __attribute__((weak, alias("fallback")));
        void tock(void) __attribute__((weak, alias("fallback")));
        void renamed(void) __asm__("real");
        int main(void) { hook(); kept(); tick(); tock(); renamed(); })"},
                        {"b.c", "void hook(void) {} void tock(void) {} void real(void) {}"}});
    EXPECT_THAT(plan.edges(),
                UnorderedElementsAre("main -> b.c:hook", "main -> kept", "main -> fallback",
                                     "main -> tock", "main -> real"));
    EXPECT_THAT(plan.namesWhere("reached", false), ElementsAre("a.c:hook"));
}

TEST(CallGraph, SeesCallsInMacrosCleanupsAndAssemblyButNotInSizeof) {
    const PlanRun plan(R"(
        int a(void) { return 0; } int never(void) { return 0; } int chosen(void) { return 0; }
        void release(int *p) {} void from_asm(void) {} void nop(void) {}
        #define CALL(x) x()
        int main(void) {
            __attribute__((cleanup(release))) int n = sizeof never();
            __asm__("nop\n call from_asm");
            return CALL(a) + _Generic(n, int: chosen, default: never)();
        })");
    EXPECT_THAT(plan.edges(), UnorderedElementsAre("main -> a", "main -> release",
                                                   "main -> from_asm", "main -> chosen"));
}

struct PointerCase {
    const char* name;
    const char* code; ///< Defines `use`, which can call `yes` and never `no`.
};

class PointerFlow : public testing::TestWithParam<PointerCase> {};

TEST_P(PointerFlow, ReachesOnlyTheFunctionThatFlowsThere) {
    const PlanRun plan(std::string(R"(
        #include <signal.h>
        #include <stdarg.h>
        #include <stdlib.h>
        #include <string.h>
        typedef void (*fn)(int);
        void yes(int x) {} void no(int x) {} fn elsewhere = no;
        )") + GetParam().code);
    EXPECT_THAT(plan.edges(), testing::Contains("use ~> yes"));
    EXPECT_THAT(plan.edges(), testing::Not(testing::Contains(HasSubstr("> no"))));
}

const PointerCase pointerCases[] = {
    {"Table", "fn t[2][2] = {{0, &yes}}; void use(int i) { (*t[i][i])(1); }"},
    {"RangeInStaticTable", "void use(int i) { static fn t[9] = {[0 ... 8] = yes}; t[i](1); }"},
    {"Field",
     "struct s { int :3; fn a, b; } t[] = {{no, yes}}; void use(struct s *p) { p->b(1); }"},
    {"NestedLiteral", "struct s { fn a, b; }; struct o { struct s *in; } *o = &(struct o){&(struct "
                      "s){.b = yes, .a = no}};"
                      "void use(void) { o->in->b(1); }"},
    {"Registration", "static fn h; void set(fn f) { h = f; } void init(void) { set(yes); } void "
                     "use(void) { h(1); }"},
    {"Result",
     "fn get(void) { return yes; } fn (*getter)(void) = get; void use(void) { getter()(1); }"},
    {"OutParameter", "void get(fn *out) { *out = yes; } void use(void) { fn f; get(&f); f(1); }"},
    {"Condition", "void use(void) { (elsewhere ? yes : 0)(1); }"},
    {"Elvis", "void use(fn f) { (f ?: yes)(1); }"},
    {"StatementExpression", "void use(void) { ({ fn f = no; yes; })(1); }"},
    {"VoidPointer", "void no2(char *s) {} void *p = yes, *q = no2; void use(void) { ((fn)p)(1); }"},
    {"Integer", "long p; void set(void) { p = (long)yes; } void use(void) { ((fn)p)(1); }"},
    {"Union", "union { void *p; fn f; } u = {yes}; void use(void) { u.f(1); }"},
    {"Copy", "fn a = yes, b; void use(void) { memcpy(&b, &a, sizeof a); b(1); }"},
    {"HeapTable", "void use(void) { fn *t = malloc(8), *u = malloc(8); *t = yes; *u = no; t[0](1); "
                  "free(t); free(u); }"},
    {"Variadic", "void use(int n, ...) { va_list l; va_start(l, n); va_arg(l, fn)(1); } void "
                 "go(void) { use(1, yes); }"},
    {"Atomic", "fn h; void use(void) { __atomic_store_n(&h, yes, 5); __atomic_load_n(&h, 5)(1); }"},
    {"OtherType", "void (*h)(long, long) = (void (*)(long, long))yes; void use(void) { h(1, 2); }"},
    {"Inheritance", "struct base { fn f; }; struct sub { fn g, h; } s = {yes, no}; void use(void) "
                    "{ ((struct base *)&s)->f(1); }"},
    {"Signal", "void use(void) { signal(SIGINT, yes); }"},
    {"Sigaction",
     "void use(void) { struct sigaction a = {0}; a.sa_handler = yes; sigaction(SIGINT, &a, 0); }"},
};

INSTANTIATE_TEST_SUITE_P(CallGraph, PointerFlow, testing::ValuesIn(pointerCases),
                         [](const auto& test) { return test.param.name; });

TEST(CallGraph, JoinsFieldsAndGlobalsAcrossFiles) {
    const PlanRun plan(
        {{"ops.h", "typedef struct { struct { int (*read)(void); } in; int (*close)(void); } ops;\n"
                   "extern const ops uart; extern void (*idle)(void);"},
         {"a.c", "#include \"ops.h\"\nint main(void) { idle(); return uart.in.read(); }"},
         {"b.c",
          "#include \"ops.h\"\nstatic int rd(void) { return 0; } static int cl(void) { return 0; "
          "}\n"
          "static void nap(void) {} const ops uart = {{rd}, cl}; void (*idle)(void) = nap;"}});
    EXPECT_THAT(plan.edges(), UnorderedElementsAre("main ~> rd", "main ~> nap"));
    EXPECT_EQ(plan.json["pointer_calls"],
              (Json{{"sites", 2}, {"targets", 2}, {"targets_by_type", 3}}));
}

TEST(CallGraph, ReportsAPointerWithNoTargetAndAFunctionWithNoBody) {
    const PlanRun plan("#include <stdio.h>\nvoid hal(void);\nint main(void) { hal(); puts(\"\");\n"
                       "((void (*)(void))0x1FFF1FF1)(); }");
    EXPECT_THAT(plan.edges(), IsEmpty());
    EXPECT_EQ(plan.json["unresolved_calls"][0]["line"], 4);
    EXPECT_EQ(plan.function("main")["undefined_callees"], Json::array({"hal"}));
}

TEST(Roots, AreMainHandlersVectorTablesAndConstructors) {
    const PlanRun plan({{"a.c", R"(
        static void reset(void) {}
        __attribute__((section(".isr_vector"))) void (*const vectors[])(void) = {0, reset};
        __attribute__((interrupt("IRQ"))) void timer(void) {}
        __attribute__((constructor)) static void early(void) {}
        static void installed(void) {}
        void USART1_IRQHandler(void) {}
        void HAL_IRQHandler(void) {}
        void unused(void) {}
        int main(void) { *(volatile unsigned *)0x100 = (unsigned)installed; HAL_IRQHandler(); })"}},
                       {"--", "--target=arm-none-eabi", "-mcpu=cortex-m3"});
    EXPECT_THAT(
        plan.namesWhere("root", true),
        UnorderedElementsAre("reset", "timer", "early", "installed", "USART1_IRQHandler", "main"));
    EXPECT_THAT(plan.namesWhere("reached", false), ElementsAre("unused"));
}

TEST(Roots, OfALibraryAreWhatItMakesPublic) {
    const PlanRun plan(
        "static void op(void) {} static void dead(void) {} static void inner(void) {}\n"
        "void (*const ops[])(void) = {op}; void api(void) { inner(); }");
    EXPECT_THAT(plan.namesWhere("root", true), UnorderedElementsAre("op", "api"));
    EXPECT_THAT(plan.namesWhere("reached", false), ElementsAre("dead"));
}

} // namespace
} // namespace jackdaw

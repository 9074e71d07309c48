#include "e2e/suite.hpp"

namespace jackdaw {
namespace {

using testing::HasSubstr;

TEST(RegisterAddresses, ABaseThatTheCodeTakesAsANumberGetsAPlace) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(#include <stdint.h>
#define REG(address) (*(volatile uint32_t *)(address))
struct uart { unsigned retries; uintptr_t base; };
int uart_send(const struct uart *uart, uint32_t byte)
{
    if (REG(uart->base + 0x14) & 0x8)
        return -1;
    while (!(REG(uart->base + 0x14) & 0x20))
        ;
    REG(uart->base) = byte;
    return 0;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
    EXPECT_TRUE(unit["findings"].empty());
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"), HasSubstr(".base = 0x40000000"));
    EXPECT_EQ(suite.makeTest().status, 0);
    suite.edit("unit.c", "REG(uart->base) =", "REG(uart->base + 4) =");
    EXPECT_NE(suite.makeTest().status, 0);
}

TEST(RegisterAddresses, AnUnknownBaseIsNoFinding) {
    const Json unit = Suite().generateFrom(R"(void enable(unsigned port)
{
    *(volatile unsigned *)(port + 4ul) |= 1;
}
)");
    EXPECT_EQ(unit["findings"], Json::array());
    EXPECT_EQ(unit["tests"], 1);
}

TEST(RegisterAddresses, AVolatileMembersWriteCountsAfterManyCalls) {
    const Json unit = Suite().generateFrom(R"(struct queue { volatile int lock; };
void yield(int round);
void wait(struct queue *queue)
{
    for (int round = 0; round < 40; round++)
        yield(round);
    queue->lock = 1;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 2);
}

TEST(RegisterAddresses, AtomicOperationsWorkBesideRegisters) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(#define STATUS (*(volatile unsigned *)0x40001000)
unsigned char busy;
unsigned long long events;
int take(void)
{
    unsigned char idle = 0;
    if (!(STATUS & 1) || !__atomic_compare_exchange_n(&busy, &idle, 1, 0, 5, 5))
        return 0;
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    __atomic_store_n(&busy, __atomic_load_n(&busy, 0) + 1, 0);
    return __sync_add_and_fetch(&events, 2) > 2;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"), HasSubstr("(2, events)"));
}

TEST(RegisterAddresses, ThoseOverTheStackAndInTheLastPagesWork) {
    Suite suite;
    suite.write("unit.c", R"(struct port { volatile unsigned status, set; };
#define PIOA ((struct port *)0xFFFFF430)
#define UDP_ISR (*(volatile unsigned *)0xFFFB001C)
#define LAST (*(volatile unsigned char *)0xFFFFFFFC)
void *fail(void) { return (void *)-1; }
int poll(struct port *copy)
{
    if (!(UDP_ISR & 4) || PIOA->status != 9)
        return 0;
    PIOA->set = 1;
    LAST |= 2;
    *copy = *PIOA;
    return 1;
}
)");
    const Json unit = suite.generate(
        {"unit.c", "--goals", "branch", "--", "--target=arm-none-eabi", "-mcpu=arm7tdmi"});
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"), HasSubstr("CHECK_WROTE(PIOA->set, 1)"));
    // Without a random offset the stack lies right over UDP_ISR.
    EXPECT_EQ(
        suite
            .run({"setarch", "-R", "make", "-s", "-C", "jackdaw-tests", "test", "EXTRA_CFLAGS=-O2"})
            .status,
        0);
    suite.edit("unit.c", "LAST |= 2", "LAST |= 4");
    EXPECT_NE(suite.makeTest().status, 0);
}

TEST(RegisterAddresses, OneThatCannotBeMappedIsNamedAndIsNoFinding) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(#define PIOA_SODR (*(volatile unsigned *)0xF7FFF430ul)
void led_on(void) { PIOA_SODR = 1; }
int alarm_at(int level) { if (level > 9) { led_on(); return 1; } return 0; }
)");
    EXPECT_TRUE(unit["findings"].empty());
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 2);
    EXPECT_THAT(unit["uncovered"].dump(), HasSubstr("it uses the register at 0xF7FFF430"));
}

} // namespace
} // namespace jackdaw

#include "mining/order_choice.hpp"
#include "mining/test_items.hpp"
#include "mining_workspace.hpp"
#include "support/random.hpp"

namespace jackdaw::mining {
namespace {

/// Each step is usually a function of the one `order` steps back.
EventLog logOfOrder(unsigned order, std::uint64_t seed, int uses, int length) {
    Random random(seed);
    EventLog log{{{"a"}, {"b"}, {"c"}}};
    for (int use = 0; use < uses; ++use) {
        std::vector<ItemId> items;
        do {
            const bool free = items.size() < order || random.oneIn(4);
            items.push_back(free ? random.below(3) : (items[items.size() - order] + 1) % 3);
            log.uses.add({items.back()});
        } while (!random.oneIn(length));
        log.uses.endUse();
    }
    return log;
}

TEST(OrderChoice, RecoversTheTrueOrder) {
    for (const unsigned order : {1, 2, 3, 4}) {
        for (std::uint64_t seed = 0; seed < 5; ++seed) {
            EXPECT_EQ(chooseOrder(logOfOrder(order, seed, 300, 12)).order, order) << seed;
            EXPECT_EQ(chooseOrder(logOfOrder(order, seed, 4, 2000)).order, order) << seed;
        }
    }
}

TEST(TestItems, AreClosedSequencesByFallingSupport) {
    EventLog log{{{"set"}, {"pass"}, {"cancel"}}};
    for (const ItemId second : {1, 1, 2}) {
        log.uses.add({0});
        log.uses.add({second});
        log.uses.endUse();
    }
    using testing::ElementsAre;
    using testing::FieldsAre;
    EXPECT_THAT(testItems(log, 10),
                ElementsAre(FieldsAre(ElementsAre(0), 3), FieldsAre(ElementsAre(0, 1), 2),
                            FieldsAre(ElementsAre(0, 2), 1)));
}

TEST_F(Mine, WritesAModelAndTheRangeOfEachParameter) {
    write("log", "case,activity,speed\n1,go,5\n1,stop,\n2,go,\"7,5\"\n");
    const Json result = mineJson("model", {"-o", "model.csv"});
    EXPECT_EQ(result["operations"][0]["parameters"][0]["maximum"], 7.5);
    EXPECT_THAT(read("model.csv"), testing::HasSubstr("go,stop,stop,0.5"));
}

} // namespace
} // namespace jackdaw::mining

#include "firmware/firmware.hpp"

namespace jackdaw {
namespace {

using testing::HasSubstr;
using testing::Not;

class RegisterRules : public Firmware {
protected:
    RegisterRules() {
        space.write("adc.c", R"(typedef struct { volatile unsigned SR, DR; } Adc;
#define ADC1 ((Adc*)0x40012000)
volatile int turns;
volatile signed char step;
int ordinary;
static const int levels[4] = {1, 2, 3, 4};
int level(void) { return ADC1->DR > 2000 ? levels[ADC1->DR >> 10] : 100 / ADC1->DR; }
int state(Adc* adc) { return adc->SR & 1 ? 1 : adc->SR & 2 ? 2 : ordinary; }
int changes(void) { return turns != turns ? 1 : 0; }
int per_step(void) { return step < 0 ? 1 : 10 / step; }
)");
    }

    std::vector<std::string> uncovered() const {
        const Json unit = report();
        std::vector<std::string> texts;
        for (const Json& goal : unit.at("uncovered")) {
            texts.push_back(goal.at("text"));
        }
        return texts;
    }
};

TEST_F(RegisterRules, LimitWhatTestsAndFindingsRead) {
    generate({"adc.c"});
    EXPECT_THAT(uncovered(), testing::IsEmpty());
    EXPECT_EQ(report().at("findings").size(), 3);

    space.write("jackdaw.toml", R"([register."ADC1->DR"]
range = [1, 4095]
[register."Adc.SR"]
mask = 0x1
[register.turns]
plain = true
[register.step]
values = [-1, 5]
)");
    EXPECT_EQ(space.jackdaw({"check", "-j", "1"}).status, 1);
    generate({"adc.c", "--accept"});
    EXPECT_EQ(report().at("findings").size(), 0);
    EXPECT_THAT(uncovered(), testing::ElementsAre(HasSubstr("SR & 2"), HasSubstr("turns")));
    EXPECT_THAT(space.read("jackdaw-tests/test_adc.c"), Not(HasSubstr("REGISTER_READS(turns")));
    expectPasses("test");
}

TEST_F(RegisterRules, BadOnesGetTheirLineAndAWayOut) {
    for (const auto& [text, message] :
         {std::pair("[register.\"ADC1->DRR\"]\nmask = 1",
                    ":1: the code uses no register or volatile \"ADC1->DRR\"\n  did you mean "
                    "\"ADC1->DR\""),
          std::pair("[register.ordinary]\nplain = true", ":1: the code uses no register"),
          std::pair("[register.turns]\nvalue = [1]",
                    ":2: there is no setting \"value\" here\n  did you mean \"values\""),
          std::pair("[register.turns]\nrange = [2, 1]", ":2: the range of turns is empty"),
          std::pair("[register.turns]\nvalues = []", ":2: values cannot have this value"),
          std::pair("[register.turns]\nmask = 1\nplain = true", ":1: turns needs exactly one rule"),
          std::pair("[register.Adc.SR]\nmask = 1", "with the whole name in quotes"),
          std::pair("[register.step]\nvalues = [200]", "from -128 to 127"),
          std::pair("[register.step]\nmask = 0x100", ":2: step has only 8 bits")}) {
        space.write("jackdaw.toml", text);
        const CommandResult result = space.jackdaw({"gen", "adc.c", "--goals", "branch"});
        EXPECT_EQ(result.status, 2) << text;
        EXPECT_THAT(result.errors, HasSubstr(message));
    }
}

} // namespace
} // namespace jackdaw

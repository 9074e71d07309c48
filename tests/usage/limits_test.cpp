#include "harness/refusals.hpp"
#include "helpers.hpp"

namespace jackdaw::usage {
namespace {

std::string refusalOfDiagram(const std::string& lines) {
    return refusalOf("m.puml", "@startuml\n" + lines + "\n@enduml\n");
}

std::string refusalOfAction(const std::string& action) {
    return refusalOf("m.json", R"({"vertices": [{"id": "a"}, {"id": "b"}], "edges": [
        {"sourceVertexId": "a", "targetVertexId": "b", "guard": "n != 5"}], "actions": [")" +
                                   action + "\"]}");
}

} // namespace

TEST(ModelLimits, BoundPlantUml) {
    EXPECT_EQ(refusalOfDiagram(repeated(100'000, "/''/") + "[*] --> A"), "accepted");
    EXPECT_THAT(
        refusalOfDiagram("!define M " + std::string(100'000, 'x') + "\n" + repeated(700, "M ")),
        HasSubstr("m.puml:3: with its includes and macros, the text is over 64 MiB"));
    EXPECT_THAT(refusalOfDiagram(repeated(101, "state S{0} {{\nstate S{1}\n}}\n")),
                HasSubstr("states nest more than 100 deep"));
    EXPECT_THAT(
        refusalOfDiagram("[*] --> P\nstate P {\n" + repeated(1000, "[*] --> A{0}\n--\n") + "}"),
        HasSubstr("combine into too many steps"));
    EXPECT_THAT(refusalOfDiagram(repeated(101, "(U{0}) --> (U{1})\n")),
                HasSubstr("or of too many others"));
    EXPECT_THAT(refusalOfDiagram(repeated(2001, "(U{0})\n")), HasSubstr("more than 2000 lines"));
}

TEST(ModelLimits, BoundHistories) {
    EXPECT_THAT(refusalOf("m.csv", "from,to,history\nA,B," + repeated(101, "A > ") + "\n"),
                HasSubstr("m.csv:2: this history has more than 100 states"));
}

TEST(ModelLimits, BoundWhatScriptsLeaveBehind) {
    EXPECT_THAT(refusalOfAction("n = new Array(5000).join('x')"),
                HasSubstr("\"n\" grows past 4096"));
    EXPECT_THAT(refusalOfAction("for (n = 0; n < 9000; n++) this['value' + n] = n"),
                HasSubstr("the variables together grow past 65536"));
    EXPECT_THAT(refusalOfAction("n = new ArrayBuffer(3e8)"), HasSubstr("alloc failed"));
    EXPECT_EQ(refusalOfAction("n = 1; Array.prototype.push = function () { this.length = 4e9; }"),
              "accepted");
}

} // namespace jackdaw::usage

#include "helpers.hpp"

namespace jackdaw::usage {
namespace {

std::string counterModel(const std::string& addGuard, const std::string& addAction,
                         const std::string& leaveGuard) {
    return fmt::format(
        R"({{"models": [{{"startElementId": "a", "actions": ["let n = 0; clicks = 0"],
"vertices": [{{"id": "a", "name": "A"}},
{{"id": "b", "name": "B"}}],
"edges": [{{"id": "1", "name": "add", "sourceVertexId": "a", "targetVertexId": "a", "guard": "{}", "actions": ["{}", "clicks++"]}},
{{"id": "2", "name": "leave", "sourceVertexId": "a", "targetVertexId": "b", "guard": "{}"}}]}}]}})",
        addGuard, addAction, leaveGuard);
}

} // namespace

TEST(GraphWalker, ObeysGuardsAndReportsTheDrawnModel) {
    const Model chain = modelOf("m.json", counterModel("n < 3", "n++", "n >= 2"));
    EXPECT_THAT(usesOf(chain), UnorderedElementsAre("add add leave", "add add add leave"));
    const UsageModel model(chain);
    EXPECT_THAT(arcsOf(model.drawn()),
                IsSupersetOf({"A --add--> A 0.7143", "A --leave--> B 0.2857"}));
    EXPECT_EQ(generate(model, {.sampler = Sampler::Cover}).tests.size(), 1);
    EXPECT_THAT(usesOf(modelOf("m.json", counterModel("n < 1", "n = 1 - n", "n >= 0"))),
                Contains("add leave"));
}

TEST(GraphWalker, EndsAUseWhereACounterKeepsGrowing) {
    const UsageModel model(modelOf("m.json", counterModel("", "n++", "n > 100")));
    EXPECT_THAT(model.chain().notes, Contains(HasSubstr("n can keep growing")));
    EXPECT_GT(model.expectedLength(), 101);
}

TEST(GraphWalker, RefusesBlockedWaysAndBadScripts) {
    EXPECT_THAT(refusalOf("m.json", counterModel("n < 2", "n++", "n > 2")),
                HasSubstr("m.json:2: guards block every way out of \"A\" with n = 2"));
    EXPECT_THAT(refusalOf("m.json", counterModel("", "n = = 1", "n > 2")),
                HasSubstr("m.json:4: the script"));
    EXPECT_THAT(refusalOf("m.json", counterModel("", "while (true) { n = [n % 2]; }", "n > 2")),
                HasSubstr("takes too long"));
    EXPECT_THAT(refusalOf("m.json", "{\"models\": [\n{\"edges\": ]}"), HasSubstr("m.json:2:"));
    EXPECT_THAT(refusalOf("m.json", "{\"models\": [{\"edges\": [{\"name\": {}}]}]}"),
                HasSubstr("unexpected JSON"));
}

TEST(GraphWalker, JoinsSharedStatesAndKeepsScopesApart) {
    EXPECT_THAT(usesOf(modelOf("m.json", R"({"models": [
{"actions": ["x = 1; global.y = 0;"], "vertices": [{"id": "0", "name": "A", "sharedState": "S"}],
 "edges": [{"id": "e", "name": "in", "targetVertexId": "0", "actions": ["global.y = x;"]}]},
{"actions": ["x = 2;"], "vertices": [{"id": "0", "name": "B", "sharedState": "S"}, {"id": "1", "name": "C"}],
 "edges": [{"id": "e", "name": "out", "sourceVertexId": "0", "targetVertexId": "1", "guard": "x == 2 && global.y == 1"}]}]})")),
                UnorderedElementsAre("in out"));
}

TEST(GraphWalker, ReadsDot) {
    EXPECT_THAT(
        usesOf(modelOf(
            "m.dot",
            "digraph { a -> b [label=\"y [n == 1]\"]; Start -> a [label=\"x / n = 1;\"] }")),
        UnorderedElementsAre("x y"));
}

} // namespace jackdaw::usage

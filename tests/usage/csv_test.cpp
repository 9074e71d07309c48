#include "helpers.hpp"
#include "usage/csv_writer.hpp"

namespace jackdaw::usage {

TEST(Csv, ReadsTheSameHoweverItWasSaved) {
    const auto clean =
        arcsOf(modelOf("m.csv", "from,to,probability\nIn,Busy,0.25\nIn,Exit,0.75\nBusy,Exit,1\n"));
    const auto check = [&](const std::string& text) {
        EXPECT_EQ(arcsOf(modelOf("m.csv", text)), clean) << text;
    };
    check("\xEF\xBB\xBFUsage "
          "model;;\r\n;;\r\nFROM;To;Probability\r\nIn;Busy;0,25\r\nIn;Exit;0,75\r\nBUSY;exit;1");
    check("from,to,probability\nIn,Busy,25%\nIn,Exit,\nBusy,Exit,\n");
    check("from,to,Probability (%)\nIn,Busy,25\nIn,Exit,75\nBusy,Exit,100\n");
    check("from,to,p\nIn,Busy,1/4\nIn,Exit,3/4\nBusy,Exit,1\nExit,Exit,1\n");
    check("count\tfrom\tto\n2\tIn\tBusy\n6\tIn\tExit\n2\tBusy\tExit\n");
}

TEST(Csv, NamesTheLineAndTheStateOfAFault) {
    const auto refusal = [](const std::string& rows) {
        return refusalOf("m.csv", "from,to,probability\n" + rows);
    };
    EXPECT_THAT(refusal("S,A,1\nA,Exit,0.7\nA,A,0.5\n"),
                HasSubstr("m.csv:3: probabilities leaving \"A\" add up to 1.2"));
    EXPECT_THAT(refusal("A,Exit,0.33\nA,A,0.66\n"), HasSubstr("add up to 0.99"));
    EXPECT_THAT(refusal("A,Exit,1\nA,A,\n"), HasSubstr("leaves nothing"));
    EXPECT_THAT(refusal("A,Exit,1\nB,A,1\n"), HasSubstr("m.csv:3: \"B\" is unreachable"));
    EXPECT_THAT(refusal("A,Exit,\nA,B,\nB,C,\nC,D,\nD,C,\n"),
                HasSubstr("m.csv:5: \"C\" is a trap"));
    EXPECT_THAT(refusal("A,Exit,\nA,Exti,\n"), HasSubstr("m.csv:3: \"Exti\" is a trap"));
    EXPECT_THAT(refusal("A,Exit,0,5\n"), HasSubstr("more fields"));
    EXPECT_THAT(refusal("A,Exit,-1\n"), HasSubstr("not a probability"));
    EXPECT_THAT(refusal(""), HasSubstr("no arcs"));
    EXPECT_THAT(refusalOf("m.csv", "from;to;count\nA;B;1.000\n"), HasSubstr("thousands"));
    EXPECT_THAT(refusalOf("m.csv", "path,count\nab,2\nTotal,2\n"),
                HasSubstr("m.csv:3: this row is a total"));
}

TEST(Csv, EndsAUseOnItsReturnOrAtANamedSink) {
    const std::string ring = "from,to\nA,B\nB,C\nC,B\n";
    const Model model = modelOf("m.csv", ring);
    EXPECT_THAT(arcsOf(model), UnorderedElementsAre("A --> B 1", "B --> C 1", "C --> B (again) 1"));
    EXPECT_THAT(model.notes, Contains(HasSubstr("comes back to \"B\"")));
    EXPECT_THAT(arcsOf(modelOf("m.csv", ring, {.sinks = {"C"}})),
                UnorderedElementsAre("A --> B 1", "B --> C 1"));
}

TEST(Csv, AppliesTheLongestHistory) {
    const Model model = modelOf("m.csv", "history,from,to,probability\n"
                                         ",In,Try,\n,Try,Fail,0.1\n,Try,Exit,\n,Fail,Try,\n"
                                         "Fail,Try,Fail,0.5\nFail,Try,Exit,\n"
                                         "Fail > Try > Fail,Try,Exit,1\n");
    EXPECT_THAT(usesOf(model), testing::SizeIs(1));
    EXPECT_NEAR(UsageModel(model).expectedLength(), 2 + 0.1 * 2 + 0.05 * 2, 1e-12);
}

TEST(Csv, FitsThePapersPathsAtOrderTwo) {
    Model fitted = readModel(knownModel("paper_tests.csv"), {.order = 2});
    EXPECT_EQ(arcsOf(modelOf("m.csv", modelCsv(fitted))).size(), 21);
    for (Arc& arc : fitted.arcs) {
        arc.stimulus.clear();
    }
    EXPECT_THAT(arcsOf(fitted), testing::UnorderedElementsAreArray(
                                    arcsOf(readModel(knownModel("scs_order2.csv")))));
}

TEST(TableSpelling, JoinsTheSourceInOtherLettersAndPastedSpaces) {
    EXPECT_THAT(
        arcsOf(modelOf("m.csv", "from,to\nIDLE,On hold\nIdle,Exit\nOn\u00A0hold,Idle\n")),
        UnorderedElementsAre("IDLE --> On hold 0.5", "IDLE --> Exit 0.5", "On hold --> IDLE 1"));
    EXPECT_EQ(arcsOf(modelOf("m.csv", "path\nA\u00A0>\u00A0B\n")),
              arcsOf(modelOf("m.csv", "path\nA > B\n")));
}

} // namespace jackdaw::usage

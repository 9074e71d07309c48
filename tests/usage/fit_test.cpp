#include "usage/fit.hpp"

#include <gtest/gtest.h>

#include "usage/csv_writer.hpp"

namespace jackdaw::usage {

TEST(Fit, GivesEachHistoryAState) {
    PathFit fit(2);
    fit.add(std::vector<std::uint32_t>{0, 1}, 3);
    fit.add(std::vector<std::uint32_t>{0, 1, 1});
    EXPECT_EQ(modelCsv(fit.model(std::vector<std::string>{"=on", "a,b"}, Steps::Events)),
              "from,to,stimulus,probability,count\n"
              "Enter,'=on,'=on,1,4\n"
              "'=on,\"'=on > a,b\",\"a,b\",1,4\n"
              "\"'=on > a,b\",Exit,,0.75,3\n"
              "\"'=on > a,b\",\"a,b > a,b\",\"a,b\",0.25,1\n"
              "\"a,b > a,b\",Exit,,1,1\n");
}

} // namespace jackdaw::usage

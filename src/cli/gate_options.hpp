#pragma once

#include <CLI/CLI.hpp>

#include "pipeline/gen/options.hpp"

namespace jackdaw {

inline void addGateOptions(CLI::App& command, gen::Gates& gates) {
    command
        .add_option("--fail-under", gates.failUnder,
                    "Exit with 1 below this coverage, as in branch=90; may be repeated")
        ->type_name("GOAL=PERCENT")
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_flag("--fail-on-findings", gates.failOnFindings,
                     "Exit with 1 when a finding is not waived");
}

} // namespace jackdaw

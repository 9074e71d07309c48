#include "emit/test_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "emit/literals.hpp"
#include "emit/recording.hpp"
#include "model/assertion_forms.hpp"

namespace jackdaw::emit {
namespace {

std::string statementOf(const TestedCall& call) {
    std::string head(formOf(call.end).opening);
    const std::string tail = head.empty() ? ");" : "));";
    head += call.end == TestedCall::End::Loops ? fmt::format("{}, ", call.steps) : "";
    head += call.result.empty() ? "" : call.result + " = ";
    return wrapped(head + call.function + "(", call.arguments, tail);
}

std::string statementOf(const Assertion& check) {
    const AssertionForm& form = formOf(check.kind);
    std::string head(form.opening);
    if (check.kind == Assertion::Kind::Ensure) {
        return wrapped(head + check.subject + "(", check.values, "));");
    }
    std::vector<std::string> operands = check.values;
    if (form.subjectAt != AssertionForm::noSubject) {
        operands.insert(operands.begin() +
                            static_cast<std::ptrdiff_t>(std::min(form.subjectAt, operands.size())),
                        check.subject);
    }
    for (std::size_t i = 1; i < form.onFirstLine && operands.size() > 1; ++i) {
        head += operands.front() + ", ";
        operands.erase(operands.begin());
    }
    return wrapped(head, operands, ");");
}

void addLine(TestText& test, const std::string& line, std::uint32_t check = none) {
    test.text += line + "\n";
    test.checkOfLine.insert(test.checkOfLine.end(), 1 + std::ranges::count(line, '\n'), check);
}

void addChecks(TestText& test, const std::vector<Assertion>& checks) {
    std::uint32_t index = 0;
    for (const Assertion& check : checks) {
        if (check.skipped != 0) {
            addLine(test, fmt::format("    SKIP_EVENTS({});", check.skipped));
        }
        if (!check.comment.empty()) {
            addLine(test, fmt::format("    /* {} */", check.comment));
        }
        addLine(test, "    " + statementOf(check),
                check.kind == Assertion::Kind::Ensure ? none : index++);
    }
}

} // namespace

TestText textOf(TestRecord record) {
    TestText test{record.name};
    if (!record.comment.empty()) {
        addLine(test, fmt::format("/* {} */", fmt::join(record.comment, "\n * ")));
    }
    addLine(test, fmt::format("TEST({})\n{{", record.name));
    for (const std::string& statement : record.setUp) {
        addLine(test, "    " + statement,
                statement.starts_with(unchangedStatement) ? unchangedLine : none);
    }
    if (!record.call.function.empty()) {
        if (!record.setUp.empty()) {
            addLine(test, "");
        }
        addLine(test, "    " + statementOf(record.call));
        const auto recorded =
            std::ssize(record.checks) -
            std::ranges::count(record.checks, Assertion::Kind::Ensure, &Assertion::kind);
        if (recorded > (record.setUp.empty() ? 1 : 0)) {
            addLine(test, "");
        }
    }
    addChecks(test, record.checks);
    addLine(test, "}");
    test.record = std::move(record);
    return test;
}

TestText textOf(const Program& program, const TestCase& test) {
    return textOf(recordOf(program, test));
}

} // namespace jackdaw::emit

#include "emit/test_text.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include <fmt/format.h>

#include "emit/arrange.hpp"
#include "emit/initialisers.hpp"
#include "emit/literals.hpp"
#include "support/c_text.hpp"
#include "support/text.hpp"

namespace jackdaw::emit {
namespace {

class TestWriter {
public:
    TestWriter(const Program& program, const TestCase& test)
        : scene_(program, test), program_(program), types_(program.types), test_(test),
          result_{test.name} {}

    TestText write() {
        const std::vector<std::string_view> purpose = split(test_.purpose, '\n');
        for (std::size_t i = 0; i < purpose.size() && !test_.purpose.empty(); ++i) {
            add(fmt::format("{} {}{}", i == 0 ? "/*" : " *", purpose[i],
                            i + 1 == purpose.size() ? " */" : ""),
                none, "");
        }
        add(fmt::format("TEST({})\n{{", test_.name), none, "");
        const std::size_t start = result_.text.size();
        addStep();
        for (const std::string& line : arrangement(scene_)) {
            add(line);
        }
        addRegisterBlocks();
        addPreparingCalls();
        addUnchanged();
        const bool isShort = result_.text.size() == start && test_.checks.size() <= 1;
        if (result_.text.size() != start) {
            add("");
        }
        addTarget();
        if (!isShort && !test_.checks.empty()) {
            add("");
        }
        addEnsures();
        for (std::uint32_t index = 0; index < test_.checks.size(); ++index) {
            leadUpTo(test_.checks[index]);
            add(statementOf(test_.checks[index]), index);
        }
        add("}", none, "");
        return std::move(result_);
    }

private:
    void add(const std::string& statement, std::uint32_t check = none,
             std::string_view margin = "    ") {
        result_.text += (statement.empty() ? "" : std::string(margin)) + statement + "\n";
        result_.checkOfLine.insert(result_.checkOfLine.end(),
                                   1 + std::ranges::count(statement, '\n'), check);
    }

    void addStep() {
        if (test_.input.step != 0) {
            const IntegrationStep& step = program_.integration.step(test_.input.step);
            add(fmt::format("INTEGRATE_UP_TO({});", program_.functions[step.function].name));
            for (const std::uint32_t function : step.watched) {
                add(fmt::format("WATCH_CALLS({});", program_.functions[function].name));
            }
        }
    }

    /// An integration test checks only some of its events, and says where each call is made.
    void leadUpTo(const Check& check) {
        if (!check.isEvent()) {
            return;
        }
        const std::uint32_t passed = eventsPassed_++;
        if (check.crossing == none) {
            return;
        }
        const std::uint32_t event =
            check.kind == Check::Kind::Wrote ? check.index : check.access.index;
        eventsPassed_ = event + 1;
        if (event != passed) {
            add(fmt::format("SKIP_EVENTS({});", event - passed));
        }
        if (named_.insert(check.crossing).second) {
            const Crossing& crossing = program_.integration.crossings[check.crossing];
            add(fmt::format("/* {}:{}, in {} */",
                            cCommentText(std::filesystem::path(crossing.file).filename().string()),
                            crossing.line, program_.functions[crossing.caller].name));
        }
    }

    [[nodiscard]] std::vector<std::string> argumentsOf(const Call& call) const {
        const std::vector<Field>& fields = program_.argumentsOf(call.function);
        const std::uint32_t parameters = program_.functions[call.function].signature.parameters;
        std::vector<std::string> arguments;
        for (std::size_t i = 0;
             i < std::min<std::size_t>(fields.size(), parameters + test_.variadicArguments); ++i) {
            const Type& type = types_[fields[i].type];
            // Nothing converts a variadic argument to the type that the callee takes it for.
            const bool needsCast =
                i >= parameters && type.kind == TypeKind::Integer && type.size > 4;
            arguments.push_back((needsCast ? "(" + type.declare("") + ")" : "") +
                                valueAt(scene_, call.arguments, fields[i].offset, fields[i].type));
        }
        return arguments;
    }

    void addCall(std::size_t index, const std::string& before, const std::string& after) {
        const Call& call = test_.input.calls[index];
        add(wrapped(before + program_.functions[call.function].name + "(", argumentsOf(call),
                    ")" + after + ";"));
    }

    void addResultOf(std::size_t index) {
        const Type& type =
            types_[program_.functions[test_.input.calls[index].function].signature.result];
        const std::string& name = scene_.resultOf(index);
        addCall(index, name.empty() ? "" : type.declare(name) + " = ", "");
    }

    void addPreparingCalls() {
        const std::vector<Call>& calls = test_.input.calls;
        for (std::size_t index = 0; index < calls.size(); ++index) {
            const bool standsAlone = index + 1 == calls.size() || !scene_.resultOf(index).empty();
            const unsigned repeats = calls[index].repeats - (standsAlone ? 1 : 0);
            if (repeats > 0) {
                addCall(index, repeats > 1 ? fmt::format("REPEAT({}, ", repeats) : "",
                        repeats > 1 ? ")" : "");
            }
            if (standsAlone && index + 1 < calls.size()) {
                addResultOf(index);
            }
        }
        if (test_.hasEarlierEvents) {
            add("FORGET_CALLS();");
        }
    }

    void addRegisterBlocks() {
        for (const std::uint32_t object : test_.registerBlocks) {
            add(fmt::format("REGISTER_BLOCK({});", scene_.whole(object)));
        }
    }

    /// Only what the unit could change: it is reached through a pointer that is not to const.
    void addUnchanged() {
        constexpr std::size_t most = 8;
        std::vector<std::string> objects;
        for (const std::uint32_t index : test_.unchanged) {
            const bool isScripted =
                std::ranges::any_of(test_.input.objects, [&](const Object& any) {
                    return any.role == Role::Volatile && any.key >> 24U == index;
                });
            const bool isWritable = std::ranges::any_of(test_.input.cells, [&](const Cell& cell) {
                return cell.pointer().to == Pointer::To::Object && cell.pointer().index == index &&
                       !types_[cell.leaf.type].pointsToConst;
            });
            if (isWritable && !isScripted && objects.size() < most) {
                objects.push_back(scene_.whole(index));
            }
        }
        if (!objects.empty()) {
            add(wrapped("MUST_NOT_CHANGE(", objects, ");"), unchangedLine);
        }
    }

    void addTarget() {
        const std::size_t last = test_.input.calls.size() - 1;
        if (test_.ending == Ending::NoReturn) {
            addCall(last, "CHECK_NO_RETURN(", ")");
        } else if (test_.ending == Ending::Left) {
            addCall(last, fmt::format("CHECK_LOOPS({}, ", test_.steps), ")");
        } else if (test_.ending == Ending::Spins) {
            addCall(last, "CHECK_SPINS(", ")");
        } else {
            addResultOf(last);
        }
    }

    void addEnsures() {
        const Call& call = test_.input.calls.back();
        const Function& function = program_.functions[call.function];
        std::vector<std::string> arguments = argumentsOf(call);
        arguments.resize(function.signature.parameters);
        if (types_[function.signature.result].size != 0) {
            arguments.push_back(scene_.resultOf(test_.input.calls.size() - 1));
        }
        for (const std::uint32_t ensure : test_.ending == Ending::Returned
                                              ? function.rules.ensures
                                              : std::vector<std::uint32_t>{}) {
            add(wrapped("CHECK(" + program_.functions[ensure].name + "(", arguments, "));"));
        }
    }

    [[nodiscard]] std::string expected(const Value& value) const {
        const bool isFloat =
            value.form == Value::Form::Number && types_[value.leaf.type].kind == TypeKind::Float;
        const double number = isFloat ? floatValue(value.leaf, value.bits) : 0;
        if (isFloat && test_.isInexact && std::isfinite(number) && number != 0) {
            return fmt::format("NEAR({}, {})", scene_.expression(value), toleranceFor(value.leaf));
        }
        return isFloat && std::isnan(number) ? "NAN" : scene_.expression(value);
    }

    [[nodiscard]] std::string bytesStatement(const Check& check) const {
        const std::string& bytes = check.values[0].bytes;
        const auto hex = [](char byte) {
            return fmt::format("0x{:02X}", static_cast<unsigned char>(byte));
        };
        const std::string address = scene_.addressOf(check.access);
        if (bytes.size() > 4 && bytes.find_first_not_of(bytes[0]) == std::string::npos) {
            return fmt::format("CHECK_FILLED({}, {}, {});", address, hex(bytes[0]), bytes.size());
        }
        std::vector<std::string> items;
        std::ranges::transform(bytes, std::back_inserter(items), hex);
        return wrapped("CHECK_BYTES(" + address + ", ", items, ");");
    }

    [[nodiscard]] std::string equalityStatement(const Check& check) const {
        const Value& value = check.values[0];
        const std::string actual = scene_.expression(check.access);
        const std::string wanted = expected(value);
        const Type& type = types_[value.leaf.type];
        if (value.form == Value::Form::Null || value.form == Value::Form::NotNull) {
            return fmt::format("CHECK_{}({});", wanted, actual);
        }
        if (wanted.starts_with("NEAR(")) {
            return wrapped(
                "CHECK_NEAR(",
                {scene_.expression(value), actual, fmt::format("{}", toleranceFor(value.leaf))},
                ");");
        }
        if (value.form == Value::Form::Number && type.kind == TypeKind::Bool) {
            return fmt::format("CHECK({}{});", value.bits != 0 ? "" : "!", actual);
        }
        const char* macro = value.form == Value::Form::Text ? "CHECK_STR("
                            : value.form != Value::Form::Number || type.kind == TypeKind::Pointer
                                ? "CHECK_PTR("
                            : type.kind == TypeKind::Float ? "CHECK_FLOAT("
                            : wanted.starts_with("0x")     ? "CHECK_HEX("
                                                           : "CHECK_INT(";
        return wrapped(macro, {wanted, actual}, ");");
    }

    [[nodiscard]] std::string statementOf(const Check& check) const {
        if (check.kind == Check::Kind::Equal) {
            return check.values[0].form == Value::Form::Bytes ? bytesStatement(check)
                                                              : equalityStatement(check);
        }
        if (check.kind == Check::Kind::Allocated) {
            return fmt::format("CHECK_ALLOCATED({});", check.index);
        }
        if (check.kind == Check::Kind::EventsLeft) {
            const auto left = check.index - eventsPassed_;
            return left == 0 ? "CHECK_NO_MORE_CALLS();"
                             : fmt::format("CHECK_MORE_CALLS({});", left);
        }
        const bool isCall = check.kind != Check::Kind::Wrote;
        std::vector<std::string> items = {isCall ? program_.functions[check.index].name
                                                 : scene_.expression(check.access)};
        for (const Value& value : check.values) {
            const bool isBits = !isCall && value.form == Value::Form::Number &&
                                types_[value.leaf.type].kind == TypeKind::Integer && value.bits > 9;
            items.push_back(isBits ? fmt::format("0x{:0{}X}", value.bits, 2 * value.leaf.size)
                                   : expected(value));
        }
        return wrapped(check.kind == Check::Kind::Returned ? "CHECK_RETURNED("
                       : isCall                            ? "CHECK_CALLED("
                                                           : "CHECK_WROTE(",
                       items, ");");
    }

    Scene scene_;
    const Program& program_;
    const Types& types_;
    const TestCase& test_;
    TestText result_;
    std::uint32_t eventsPassed_ = 0;
    std::set<std::uint32_t> named_; ///< Crossings that have their comment.
};

} // namespace

TestText textOf(const Program& program, const TestCase& test) {
    return TestWriter(program, test).write();
}

} // namespace jackdaw::emit

#include "emit/scene.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "emit/literals.hpp"
#include "support/c_text.hpp"
#include "support/text.hpp"

namespace jackdaw::emit {
namespace {

/// The last member in a path such as `.ports[2].buffer[1]`.
std::string lastMember(std::string_view path) {
    const auto dot = path.rfind('.');
    return dot == std::string_view::npos
               ? ""
               : std::string(path.substr(dot + 1, path.find('[', dot) - dot - 1));
}

/// What the unit most often calls a parameter of this pointer type.
std::string usualNameFor(const Program& program, TypeId type) {
    std::map<std::string, int> counts = {{"made", 0}};
    for (std::uint32_t function = 0; function < program.functions.size(); ++function) {
        for (const Field& parameter : program.argumentsOf(function)) {
            if (program.types[parameter.type].identity == program.types[type].identity) {
                ++counts[parameter.name];
            }
        }
    }
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
        ->first;
}

std::string textOf(const std::vector<Cell>& cells) {
    std::string text(cells.empty() ? 0 : cells.back().leaf.offset + 1, '\0');
    for (const Cell& cell : cells) {
        text[cell.leaf.offset] = static_cast<char>(cell.bits);
    }
    return text;
}

} // namespace

Scene::Scene(const Program& unit, const TestCase& testCase)
    : program(unit), types(unit.types), test(testCase), input(testCase.input),
      names_(input.objects.size()), inline_(input.objects.size()), results_(input.calls.size()) {
    taken_ = {"errno", "stdin", "stdout", "stderr", "main"};
    for (const Function& function : program.functions) {
        taken_.insert(function.name);
    }
    for (const Variable& variable : program.variables) {
        taken_.insert(variable.isLocal ? "" : variable.name);
    }
    for (const Type& type : types) {
        if (type.prefix.find_first_of(" *(") == std::string::npos) {
            taken_.insert(type.prefix);
        }
    }
    nameObjects();
    nameResults();
}

std::string Scene::claim(std::string wanted) {
    const std::string stem = wanted;
    for (int number = 2; !taken_.insert(wanted).second; ++number) {
        wanted = fmt::format("{}{}{}", stem, std::isdigit(stem.back()) != 0 ? "_" : "", number);
    }
    return wanted;
}

std::vector<Cell> Scene::cellsOf(std::uint32_t object) const {
    std::vector<Cell> cells;
    std::ranges::copy_if(input.cells, std::back_inserter(cells),
                         [&](const Cell& cell) { return cell.object == object; });
    return cells;
}

bool Scene::isMentionedInChecks(Access::Root root, std::uint32_t index) const {
    const auto isIt = [&](const Access& access) {
        return access.root == root && access.index == index;
    };
    return std::ranges::any_of(test.checks, [&](const Check& check) {
        return ((check.kind == Check::Kind::Equal || check.kind == Check::Kind::Wrote) &&
                isIt(check.access)) ||
               std::ranges::any_of(check.values, [&](const Value& value) {
                   return value.form == Value::Form::Address && isIt(value.place);
               });
    });
}

void Scene::nameTargetsOf(std::uint32_t holder, std::vector<std::uint32_t>& pending) {
    const Object& object = input.objects[holder];
    for (const Cell& cell : cellsOf(holder)) {
        const Pointer pointer = cell.pointer();
        if (pointer.to != Pointer::To::Object || !names_[pointer.index].empty() ||
            inline_[pointer.index]) {
            continue;
        }
        const Object& target = input.objects[pointer.index];
        const auto uses = std::ranges::count_if(input.cells, [&](const Cell& other) {
            return other.pointer().to == Pointer::To::Object &&
                   other.pointer().index == pointer.index;
        });
        inline_[pointer.index] = uses == 1 && pointer.offset == 0 && !target.onHeap &&
                                 types[cell.leaf.type].pointsToConst &&
                                 types[types[cell.leaf.type].element].prefix == "char" &&
                                 isText(types, target) &&
                                 textOf(cellsOf(pointer.index)).size() + 1 == target.count &&
                                 std::ranges::count(test.unchanged, pointer.index) != 0 &&
                                 !isMentionedInChecks(Access::Root::Object, pointer.index);
        std::string name =
            lastMember(pathTo(types, object.type, cell.leaf.offset % strideOf(types, object),
                              cell.leaf.type, true)
                           .text);
        if (name.empty()) {
            name = object.role == Role::Results ? program.functions[object.key].name + "_result"
                                                : names_[holder] + "_target";
        }
        if (!inline_[pointer.index]) {
            names_[pointer.index] = claim(name);
            pending.push_back(pointer.index);
        }
    }
}

void Scene::nameObjects() {
    std::vector<std::uint32_t> pending;
    for (auto call = input.calls.rbegin(); call != input.calls.rend(); ++call) {
        pending.push_back(call->arguments);
    }
    for (std::uint32_t index = 0; index < input.objects.size(); ++index) {
        const Object& object = input.objects[index];
        if (object.role == Role::Global) {
            names_[index] = program.variables[object.key].name;
        } else if (object.role == Role::Writes) {
            names_[index] = claim(program.argumentsOf(object.key)[object.parameter].name + "_out");
        }
        if (object.role > Role::Memory) {
            pending.push_back(index);
        }
    }
    for (std::size_t next = 0; next < pending.size(); ++next) {
        nameTargetsOf(pending[next], pending);
    }
}

void Scene::nameResults() {
    for (std::size_t call = input.calls.size(); call-- > 0;) {
        const bool isLast = call + 1 == input.calls.size();
        const Function& function = program.functions[input.calls[call].function];
        const auto use = std::ranges::find(
            input.cells, Pointer{Pointer::To::Result, static_cast<std::uint32_t>(call)}.bits(),
            [](const Cell& cell) { return cell.isPointer ? cell.bits : 0; });
        const bool isEnsured = isLast && test.ending == Ending::Returned &&
                               !function.rules.ensures.empty() &&
                               types[function.signature.result].size != 0;
        if (use != input.cells.end()) {
            results_[call] = claim(lastMember(pathTo(types, input.objects[use->object].type,
                                                     use->leaf.offset, use->leaf.type, true)
                                                  .text));
        } else if (isEnsured ||
                   isMentionedInChecks(Access::Root::Result, static_cast<std::uint32_t>(call))) {
            results_[call] =
                claim(isLast ? "result" : usualNameFor(program, function.signature.result));
        }
    }
}

bool Scene::isArray(std::uint32_t index) const {
    const Object& object = input.objects[index];
    return object.role != Role::Global && !types[object.type].isFlexible &&
           (object.count > 1 || isText(types, object) ||
            (object.role == Role::Memory && types[object.type].isByte() &&
             types[object.type].names.empty()));
}

std::string Scene::whole(std::uint32_t object) const {
    return (input.objects[object].onHeap ? "*" : "") + names_[object];
}

Access Scene::partOf(std::uint32_t index, std::uint32_t offset, TypeId part, bool exactly) const {
    const Object& object = input.objects[index];
    if (object.role == Role::Global) {
        return {Access::Root::Variable, object.key, 0,
                pathTo(types, object.type, offset, part, exactly).text};
    }
    const std::uint32_t element =
        types[object.type].isFlexible ? 0 : offset / types[object.type].size;
    return {Access::Root::Object, index, 0,
            fmt::format("[{}]{}", element,
                        pathTo(types, object.type, offset - element * types[object.type].size, part,
                               exactly)
                            .text)};
}

std::string Scene::peripheralAt(std::uint64_t address) const {
    const auto base = std::ranges::find_if(program.registers, [&](const Register& any) {
        return any.address == address && types[any.type].kind == TypeKind::Pointer;
    });
    return base != program.registers.end() ? base->name : fmt::format("(void *)0x{:X}", address);
}

std::string Scene::registerAt(std::uint32_t address, TypeId type) const {
    const auto known = std::ranges::find_if(program.registers, [&](const Register& any) {
        return any.address == address && types[any.type].size == types[type].size &&
               types[any.type].kind != TypeKind::Pointer;
    });
    for (const Register& base : program.registers) {
        const Type& pointer = types[base.type];
        if (known == program.registers.end() && pointer.kind == TypeKind::Pointer &&
            address - base.address < types[pointer.element].size) {
            if (const Path path =
                    pathTo(types, pointer.element, address - base.address, type, false);
                path.found && path.text.starts_with('.')) {
                return base.name + "->" + path.text.substr(1);
            }
        }
    }
    return known != program.registers.end()
               ? known->name
               : fmt::format("REGISTER_AT({}, 0x{:08X})", types[type].declare(""), address);
}

std::string Scene::expression(const Access& access) const {
    std::string text;
    std::string_view path = access.path;
    bool isPointer = true; // Whether `[0]` after the text so far can be written with `*` or `->`.
    if (access.root == Access::Root::Object) {
        const bool isWhole = !isArray(access.index) && !input.objects[access.index].onHeap;
        text = names_[access.index];
        isPointer = !isArray(access.index);
        if (isWhole && path.starts_with("[0]")) {
            path.remove_prefix(3);
            isPointer = false;
        } else if (isWhole) {
            text = "(&" + text + ")";
        }
    } else if (access.root == Access::Root::Variable) {
        text = program.variables[access.index].name;
        isPointer = types[program.variables[access.index].type].kind == TypeKind::Pointer;
    } else if (access.root == Access::Root::Argument) {
        const std::string type = types[access.type].declare("");
        text = access.index == none ? fmt::format("RETURNED({})", type)
                                    : fmt::format("ARGUMENT({}, {})", access.index + 1, type);
    } else {
        text = access.root == Access::Root::Result  ? results_[access.index]
               : access.root == Access::Root::Errno ? "errno"
                                                    : registerAt(access.index, access.type);
    }
    while (!path.empty()) {
        std::size_t length = std::min(path.find_first_of(".[(", 1), path.size());
        if (path[0] == '(') {
            text = fmt::format("(({}){})",
                               types[std::stoul(std::string(path.substr(1)))].declare("*"), text);
        } else if (path.starts_with("[0].") && isPointer) {
            length = std::min(path.find_first_of(".[(", 4), path.size());
            text += "->" + std::string(path.substr(4, length - 4));
        } else {
            text += path.substr(0, length);
        }
        // An arrow after a member that is an array is as right as a subscript, and rare.
        isPointer = true;
        path.remove_prefix(length);
    }
    return text;
}

std::string Scene::addressOf(const Access& access) const {
    const std::string place = expression(access);
    return place.ends_with("[0]") ? place.substr(0, place.size() - 3) : "&" + place;
}

std::string Scene::expression(const Value& value) const {
    switch (value.form) {
    case Value::Form::Number:
        return types[value.leaf.type].kind == TypeKind::Pointer &&
                       peripheralAt(value.bits)[0] != '('
                   ? peripheralAt(value.bits)
                   : literalOf(types[value.leaf.type], value.leaf, value.bits);
    case Value::Form::Null:
        return "NULL";
    case Value::Form::NotNull:
        return "NOT_NULL";
    case Value::Form::Address:
        return value.bits == 0 ? addressOf(value.place)
                               : fmt::format("(char *){} + {}", addressOf(value.place), value.bits);
    case Value::Form::Function:
        return program.functions[value.bits].name;
    case Value::Form::Text:
        return cString(value.bytes);
    default:
        return "ANY";
    }
}

std::string Scene::expression(const Cell& cell) const {
    const Type& type = types[cell.leaf.type];
    const Pointer pointer = cell.pointer();
    if (type.kind != TypeKind::Pointer) {
        return literalOf(type, cell.leaf, cell.bits);
    }
    if (pointer.to != Pointer::To::Object) {
        return pointer.to == Pointer::To::Function ? program.functions[pointer.index].name
               : pointer.to == Pointer::To::Fixed  ? peripheralAt(pointer.offset)
               : pointer.to == Pointer::To::Result ? results_[pointer.index]
                                                   : "NULL";
    }
    if (inline_[pointer.index]) {
        return cString(textOf(cellsOf(pointer.index)));
    }
    const Object& object = input.objects[pointer.index];
    const bool isGlobal = object.role == Role::Global;
    const std::uint32_t offset = std::min(pointer.offset, sizeOf(types, object));
    const Value address = addressIn(types,
                                    {isGlobal ? Access::Root::Variable : Access::Root::Object,
                                     isGlobal ? object.key : pointer.index},
                                    object.type, offset, type.element);
    const TypeId element =
        types[object.type].kind == TypeKind::Array ? types[object.type].element : object.type;
    const bool fits =
        types[type.element].kind == TypeKind::Void ||
        (address.bits == 0 &&
         pathTo(types, element, offset % std::max(1U, types[element].size), type.element, false)
             .found &&
         type.prefix != "void *");
    const std::string text = expression(address);
    return fits ? text
                : fmt::format(fmt::runtime(address.bits == 0 ? "({}){}" : "({})({})"),
                              type.prefix.empty() ? "void *" : type.declare(""), text);
}

} // namespace jackdaw::emit

#include "model/test_case.hpp"

namespace jackdaw {

Value addressIn(const Types& types, Access root, TypeId type, std::uint32_t offset, TypeId part) {
    const Type& whole = types[type];
    const bool isVariable = root.root == Access::Root::Variable && root.path.empty();
    const bool isArrayVariable =
        isVariable && whole.kind == TypeKind::Array && types[part].identity != whole.identity;
    if (isArrayVariable || !isVariable) {
        type = isArrayVariable ? whole.element : type;
        const Type& element = types[type];
        const std::uint32_t index =
            element.isFlexible || element.size == 0 ? 0 : offset / element.size;
        root.path += "[" + std::to_string(index) + "]";
        offset -= index * element.size;
    }
    const Path path = pathTo(types, type, offset, part, false);
    root.path += path.found ? path.text : "";
    return {
        .form = Value::Form::Address, .bits = path.found ? 0 : offset, .place = std::move(root)};
}

} // namespace jackdaw

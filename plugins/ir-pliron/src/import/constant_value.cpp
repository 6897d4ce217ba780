#include "import/constant_value.hpp"

#include "import/importer.hpp"

namespace oxide::mir {

ConstantValue::ConstantValue(const Program& program, Node operand)
    : ConstantValue(program, program.layout(operand["constant"]["type"]),
                    program.allocation(operand["constant"]["allocation"]),
                    operand["constant"]["offset"].number()) {}

ConstantValue ConstantValue::operator[](std::string_view field) const {
  const auto found = std::ranges::find(layout_->fields, field, &Field::name);
  if (found == layout_->fields.end()) unknown("field of a constant", field);
  return {*program_, *found->layout, allocation_, offset_ + found->offset};
}

llvm::APSInt ConstantValue::integer() const {
  if (layout_->scalars.size() != 1) throw Malformed("`" + std::string(layout_->name) + "` is no integer");
  return llvm::APSInt(little_endian(bytes_of(allocation_, offset_, layout_->size)), !layout_->is_signed);
}

std::vector<ConstantValue> ConstantValue::elements() const {
  std::vector<ConstantValue> all;
  if (length() == 0) return all;
  ConstantValue each = first_element();
  if (length() > each.allocation_["bytes"].text().size() / 2)
    throw Malformed("a constant slice is longer than its allocation");
  for (; all.size() < length(); each.offset_ += each.layout_->size) all.push_back(each);
  return all;
}

std::string ConstantValue::text() const {
  if (length() == 0) return "";
  const ConstantValue first = first_element();
  return bytes_of(first.allocation_, first.offset_, length());
}

std::uint64_t ConstantValue::word(std::uint64_t index) const {
  return little_endian(bytes_of(allocation_, offset_ + index * pointer_bytes, pointer_bytes)).getZExtValue();
}

std::uint64_t ConstantValue::length() const {
  if (layout_->kind != Layout::Kind::pointer || layout_->element().kind != Layout::Kind::slice)
    throw Malformed("`" + std::string(layout_->name) + "` is no slice");
  return word(1);
}

ConstantValue ConstantValue::first_element() const {
  for (const Node relocation : allocation_.list("relocations")) {
    if (relocation["offset"].number() == offset_)
      return {*program_, layout_->element().element(), program_->allocation(relocation["allocation"]),
              word(0)};
  }
  throw Malformed("a constant slice points nowhere");
}

}  // namespace oxide::mir

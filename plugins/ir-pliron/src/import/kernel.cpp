#include "import/kernel.hpp"

#include <llvm/ADT/StringExtras.h>

#include "dialect/kernels.hpp"
#include "import/abi.hpp"

namespace oxide::mir {
namespace {

using mlir::LLVM::LLVMDialect;

// The parameter's scalars if each is a PTX parameter. Otherwise it is one array of bytes, or nothing.
std::vector<Scalar> separate_scalars(const Layout& layout) {
  if (std::vector<Scalar> parts = slice_parts(layout); !parts.empty()) return parts;
  const bool is_small = layout.scalars.size() == 1 && layout.size <= 8 && layout.size == layout.align;
  return is_small ? layout.scalars : std::vector<Scalar>();
}

// Whether a value holds one of that item, other than behind a pointer.
bool holds(const Layout& layout, std::string_view item) {
  if (layout.item == item) return true;
  if (layout.kind == Layout::Kind::array || layout.kind == Layout::Kind::slice)
    return holds(layout.element(), item);
  const auto in_field = [&](const Field& field) { return holds(*field.layout, item); };
  const auto in_variant = [&](const Variant& variant) { return llvm::any_of(variant.fields, in_field); };
  return llvm::any_of(layout.fields, in_field) || llvm::any_of(layout.variants, in_variant);
}

bool is_reference(const Layout& layout) {
  return layout.kind == Layout::Kind::pointer && layout.name.starts_with('&');
}

bool is_frozen_reference(const Layout& layout) {
  return is_reference(layout) && !layout.is_mutable && layout.element().kind != Layout::Kind::foreign &&
         !holds(layout.element(), "UnsafeCell");
}

// Of the address that a reference or a marked slice starts with. A raw pointer may have any.
std::uint64_t promised_alignment(const Layout& layout) {
  if (is_reference(layout)) return layout.element().align;
  if (slice_parts(layout).empty()) return 1;
  const auto first = llvm::find_if(layout.fields, [](const Field& field) { return field.layout->size != 0; });
  const bool is_pointer = first != layout.fields.end() && first->layout->kind == Layout::Kind::pointer;
  return is_pointer ? first->layout->element().align : 1;
}

class EntryBuilder {
 public:
  explicit EntryBuilder(FuncOp entry) : entry_(entry), b_(entry.getLoc(), &entry.getBody().emplaceBlock()) {}

  void add(const Layout& layout) {
    if (layout.is_zero_sized()) return;
    const std::vector<Scalar> scalars = separate_scalars(layout);
    const Place place = scalars.empty() ? from_bytes(layout) : from_scalars(layout, scalars);
    Operand argument = b_.read(place);
    argument.moved = true;
    pass_argument(b_, argument, passed_);
  }

  void call(FuncOp body) {
    CallOp::create(b_, body.getResultTypes(), body.getSymName(), passed_);
    ReturnOp::create(b_, mlir::ValueRange());
    entry_.setFunctionType(b_.getFunctionType(entry_.front().getArgumentTypes(), {}));
    entry_.setAllArgAttrs(attributes_);
    if (!frozen_.empty()) entry_->setAttr(frozen_attribute, b_.getStringAttr(llvm::join(frozen_, ",")));
  }

 private:
  // No slice has more than `isize::MAX` bytes. A raw one may, and one of zero-sized elements has any length.
  void limit_length(const Layout& layout, llvm::SmallVectorImpl<mlir::NamedAttribute>& attributes) {
    const std::vector<Scalar> parts = slice_parts(layout);
    if (parts.size() < 2 || !parts[0].never_zero || parts[1].kind != Scalar::Kind::integer ||
        parts[1].bits != 64)
      return;
    const auto first =
        llvm::find_if(layout.fields, [](const Field& field) { return field.layout->size != 0; });
    const Layout& holder = layout.kind == Layout::Kind::pointer ? layout.element() : *first->layout;
    if (holder.kind != Layout::Kind::slice && holder.kind != Layout::Kind::pointer) return;
    if (const std::uint64_t size = holder.element().size; size != 0) {
      const llvm::APInt most = llvm::APInt::getSignedMaxValue(64).udiv(size);
      attributes.emplace_back(
          LLVMDialect::getRangeAttrName(),
          mlir::LLVM::ConstantRangeAttr::get(b_.getContext(), llvm::APInt(64, 0), most + 1));
    }
  }

  mlir::Value parameter(mlir::Type type, llvm::ArrayRef<mlir::NamedAttribute> attributes) {
    attributes_.push_back(b_.getDictionaryAttr(attributes));
    return entry_.front().addArgument(type, b_.getLoc());
  }

  Place from_bytes(const Layout& layout) {
    const auto bytes = mlir::TypeAttr::get(mlir::LLVM::LLVMArrayType::get(b_.getI8Type(), layout.size));
    const auto align = b_.getI64IntegerAttr(static_cast<std::int64_t>(layout.align));
    return {&layout,
            parameter(b_.pointer_type(),
                      {{LLVMDialect::getByValAttrName(), bytes}, {LLVMDialect::getAlignAttrName(), align}}),
            layout.align};
  }

  Place from_scalars(const Layout& layout, const std::vector<Scalar>& scalars) {
    const Place place = b_.local(layout);
    if (is_frozen_reference(layout)) frozen_.push_back(std::to_string(attributes_.size()));
    for (const Scalar& scalar : scalars) {
      llvm::SmallVector<mlir::NamedAttribute> attributes;
      if (scalar.kind == Scalar::Kind::pointer && scalar.never_zero) {
        attributes.emplace_back(LLVMDialect::getNonNullAttrName(), b_.getUnitAttr());
        if (const auto align = static_cast<std::int64_t>(promised_alignment(layout));
            align > 1 && &scalar == &scalars.front())
          attributes.emplace_back(LLVMDialect::getAlignAttrName(), b_.getI64IntegerAttr(align));
      }
      if (&scalar - scalars.data() == 1) limit_length(layout, attributes);
      b_.store(place, scalar, parameter(type_of(scalar, b_.getContext()), attributes));
    }
    return place;
  }

  FuncOp entry_;
  Builder b_;
  llvm::SmallVector<mlir::DictionaryAttr> attributes_;
  std::vector<std::string> frozen_;
  Values passed_;
};

}  // namespace

std::vector<KernelParameter> kernel_parameters(const Program& program, Node kernel) {
  const Node function = program.function(kernel["function"]);
  std::vector<KernelParameter> parameters;
  for (std::uint64_t i = 1; i <= function["arg_count"].number(); ++i) {
    const Node local = function["locals"].at(i);
    // A pattern such as `_` or `(a, b)` names no parameter.
    parameters.push_back(
        {local.has("name") ? std::string(local["name"].text()) : "arg" + std::to_string(i - 1),
         &program.layout(local["type"])});
  }
  return parameters;
}

std::vector<Scalar> slice_parts(const Layout& layout) {
  if (layout.kind == Layout::Kind::pointer && layout.element().kind == Layout::Kind::slice)
    return layout.scalars;
  const auto is_marker = [](const Field& field) { return field.layout->item == "cuda_oxide_slice"; };
  if (llvm::none_of(layout.fields, is_marker)) return {};
  std::vector<Scalar> parts;
  for (const Field& field : layout.fields) {
    if (field.layout->lives_in_memory())
      throw Malformed("`" + std::string(layout.name) + "` cannot be a slice");
    for (Scalar scalar : field.layout->scalars) {
      scalar.offset += field.offset;
      // It stands for a `&mut [T]`, whatever type its pointer has.
      scalar.never_zero |= parts.empty();
      parts.push_back(scalar);
    }
  }
  return parts;
}

void define_entry(FuncOp entry, FuncOp body, const std::vector<KernelParameter>& parameters) {
  entry.setPublic();
  entry.setKernel(true);
  for (const KernelParameter& parameter : parameters) {
    if (!holds(*parameter.layout, "cuda_oxide_tensor_map")) continue;
    entry.setFunctionType(mlir::FunctionType::get(entry.getContext(), {}, {}));
    entry.setRustNameAttr(body.getRustNameAttr());
    Builder b(entry.getLoc(), entry.addEntryBlock());
    UnsupportedOp::create(b, "passing a `TmaDescriptor` by value (in `" + parameter.name + "`)",
                          "take a `*const TmaDescriptor`: a value would be copied to local memory, where TMA "
                          "cannot read it");
    return;
  }
  EntryBuilder builder(entry);
  for (const KernelParameter& parameter : parameters) builder.add(*parameter.layout);
  builder.call(body);
}

}  // namespace oxide::mir

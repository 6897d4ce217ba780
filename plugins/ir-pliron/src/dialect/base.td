include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Mir_Dialect : Dialect {
  let name = "mir";
  let cppNamespace = "::oxide::mir";
  let summary = "Monomorphized Rust, with rustc's layouts applied";
  let description = [{
    A value is one scalar: an integer, a float or a generic pointer. A `bool` is an `i8`, and `i1` is only a
    condition. Anything larger is two values or lives in a place, which is a pointer that `mir.local`,
    `mir.address`, `mir.field` or `mir.index` made. Arithmetic and casts have Rust's meaning.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
  let useDefaultAttributePrinterParser = 1;
}

class Mir_Op<string mnemonic, list<Trait> traits = []> : Op<Mir_Dialect, mnemonic, traits>;

def Mir_Pointer : Type<CPred<"$_self == ::mlir::LLVM::LLVMPointerType::get($_self.getContext())">,
                       "generic pointer", "::mlir::LLVM::LLVMPointerType">,
                  BuildableType<"::mlir::LLVM::LLVMPointerType::get($_builder.getContext())">;
def Mir_Number : AnyTypeOf<[AnySignlessInteger, F16, F32, F64]>;
def Mir_Scalar : AnyTypeOf<[AnySignlessInteger, F16, F32, F64, Mir_Pointer]>;
def Mir_Alignment : ConfinedAttr<I64Attr, [IntPositive, IntPowerOf2]>;

def Mir_Relocation : AttrDef<Mir_Dialect, "Relocation"> {
  let mnemonic = "relocation";
  let summary = "A pointer inside a global: `addend` bytes past `target`";
  let parameters = (ins "uint64_t":$offset, "::mlir::FlatSymbolRefAttr":$target, "int64_t":$addend);
  let assemblyFormat = "`<` $offset `,` $target `,` $addend `>`";
}

def Mir_Niche : AttrDef<Mir_Dialect, "Niche"> {
  let mnemonic = "niche";
  let summary = "Variant `first + i` has tag `start + i`; any other tag means variant `untagged`";
  let parameters = (ins "uint64_t":$untagged, "uint64_t":$first, "uint64_t":$last, "::mlir::IntegerAttr":$start);
  let assemblyFormat = "`<` struct(params) `>`";
}

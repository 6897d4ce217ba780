// Places: making, projecting, reading and writing them.

def Mir_GlobalOp : Mir_Op<"global", [Symbol, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "A static, a constant's memory or a vtable";
  let description = [{
    `mir.global "private" constant @table size 2 align 1 = "\01\02"`

    With no bytes it starts uninitialized, as everything in shared memory does.
  }];
  let arguments = (ins OptionalAttr<StrAttr>:$sym_visibility, Mir_Space:$space, UnitAttr:$writable,
                       SymbolNameAttr:$sym_name, I64Attr:$size, Mir_Alignment:$align, OptionalAttr<StrAttr>:$bytes,
                       DefaultValuedOptionalAttr<TypedArrayAttrBase<Mir_Relocation, "relocations">, "{}">:$relocations,
                       OptionalAttr<StrAttr>:$rust_name);
  let assemblyFormat = [{
    ($sym_visibility^)? $space (`mut` $writable^)? $sym_name `size` $size `align` $align (`=` $bytes^)? attr-dict
  }];
  let extraClassDeclaration = [{ ::llvm::SmallVector<RelocationAttr> pointers(); }];
  let hasVerifier = 1;
}

def Mir_AddressOp : Mir_Op<"address", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "The generic address of a global or a function";
  let description = [{ `%p = mir.address @table` }];
  let arguments = (ins FlatSymbolRefAttr:$target);
  let results = (outs Mir_Pointer);
  let assemblyFormat = "$target attr-dict";
}

def Mir_LocalOp : Mir_Op<"local", [DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let summary = "Stack memory that lives as long as its function";
  let description = [{
    `%p = mir.local size 4 align 4 holds f32`

    One that `holds` a single scalar is a candidate for `mem2reg`.
  }];
  let arguments = (ins I64Attr:$size, Mir_Alignment:$align, OptionalAttr<TypeAttrOf<Mir_Scalar>>:$holds);
  let results = (outs Mir_Pointer);
  let assemblyFormat = "`size` $size `align` $align (`holds` $holds^)? attr-dict";
  let hasVerifier = 1;
}

def Mir_FieldOp : Mir_Op<"field", [Pure]> {
  let summary = "The place at a fixed offset inside another";
  let description = [{ `%q = mir.field %p + 8` }];
  let arguments = (ins Mir_Pointer:$base, I64Attr:$offset);
  let results = (outs Mir_Pointer);
  let assemblyFormat = "$base `+` $offset attr-dict";
}

def Mir_IndexOp : Mir_Op<"index", [Pure]> {
  let summary = "The place `index` elements on, within the same allocation unless `wrapping`";
  let description = [{ `%q = mir.index %p[%i] stride 4` }];
  let arguments = (ins Mir_Pointer:$base, I64:$index, I64Attr:$stride, UnitAttr:$wrapping);
  let results = (outs Mir_Pointer);
  let assemblyFormat = "(`wrapping` $wrapping^)? $base `[` $index `]` `stride` $stride attr-dict";
}

def Mir_LoadOp : Mir_Op<"load", [DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let summary = "Reads a scalar";
  let description = [{ `%x = mir.load %p align 4 : f32` }];
  let arguments = (ins Mir_Pointer:$place, Mir_Alignment:$align, UnitAttr:$is_volatile);
  let results = (outs Mir_Scalar);
  let assemblyFormat = "(`volatile` $is_volatile^)? $place `align` $align attr-dict `:` type(results)";
}

def Mir_StoreOp : Mir_Op<"store", [DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let summary = "Writes a scalar";
  let description = [{ `mir.store %x, %p align 4 : f32` }];
  let arguments = (ins Mir_Scalar:$value, Mir_Pointer:$place, Mir_Alignment:$align, UnitAttr:$is_volatile);
  let assemblyFormat = "(`volatile` $is_volatile^)? $value `,` $place `align` $align attr-dict `:` type($value)";
}

def Mir_CopyOp : Mir_Op<"copy"> {
  let summary = "Copies bytes between places that are equal or apart, unless `overlapping`";
  let description = [{ `mir.copy %n from %p align 8 to %q align 4` }];
  let arguments = (ins I64:$size, Mir_Pointer:$source, Mir_Alignment:$source_align, Mir_Pointer:$target,
                       Mir_Alignment:$target_align, UnitAttr:$overlapping, UnitAttr:$is_volatile);
  let assemblyFormat = [{
    (`volatile` $is_volatile^)? (`overlapping` $overlapping^)? $size `from` $source `align` $source_align
    `to` $target `align` $target_align attr-dict
  }];
}

def Mir_FillOp : Mir_Op<"fill"> {
  let summary = "Sets every byte of a place";
  let description = [{ `mir.fill %n of %p align 4 with %byte` }];
  let arguments = (ins I64:$size, Mir_Pointer:$target, Mir_Alignment:$align, I8:$byte, UnitAttr:$is_volatile);
  let assemblyFormat = "(`volatile` $is_volatile^)? $size `of` $target `align` $align `with` $byte attr-dict";
}

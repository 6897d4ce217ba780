// Functions, calls, and the ways a block ends.

def Mir_FuncOp : Mir_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "A function, a kernel entry, or with no body an external symbol";
  let description = [{
    `mir.func private @f(%x: i32) -> i32 attributes {inlining = 0 : i32} { .. }`
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs,
                       OptionalAttr<StrAttr>:$rust_name, OptionalAttr<Mir_Inlining>:$inlining, UnitAttr:$cold,
                       UnitAttr:$kernel);
  let regions = (region AnyRegion:$body);
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::FunctionType":$type), [{
    build($_builder, $_state, name, type, nullptr, nullptr, nullptr, nullptr);
  }]>];
  let extraClassDeclaration = [{
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() { return getFunctionType().getResults(); }
    ::mlir::Region* getCallableRegion() { return isExternal() ? nullptr : &getBody(); }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Mir_CallOp : Mir_Op<"call", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function by name";
  let description = [{
    `%y = mir.call @f(%x) : (i32) -> i32`

    `tail` promises that the caller only returns the results, and that no argument points into its locals.
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<Mir_Scalar>:$args, UnitAttr:$tail);
  let results = (outs Variadic<Mir_Scalar>);
  let assemblyFormat = "$callee `(` $args `)` attr-dict `:` functional-type($args, results)";
}

def Mir_CallIndirectOp : Mir_Op<"call_indirect"> {
  let summary = "Calls through a function pointer or a vtable's entry";
  let description = [{ `%y = mir.call_indirect %f(%x) : (i32) -> i32` }];
  let arguments = (ins Mir_Pointer:$callee, Variadic<Mir_Scalar>:$args, UnitAttr:$tail);
  let results = (outs Variadic<Mir_Scalar>);
  let assemblyFormat = "$callee `(` $args `)` attr-dict `:` functional-type($args, results)";
}

def Mir_CheckOp : Mir_Op<"check"> {
  let summary = "Panics unless the condition holds";
  let description = [{ `mir.check "bounds" %in_range` }];
  let arguments = (ins StrAttr:$what, I1:$condition);
  let assemblyFormat = "$what $condition attr-dict";
}

def Mir_AssumeOp : Mir_Op<"assume"> {
  let summary = "Undefined unless the condition holds";
  let description = [{ `mir.assume %condition` }];
  let arguments = (ins I1:$condition);
  let assemblyFormat = "$condition attr-dict";
}

def Mir_ReturnOp : Mir_Op<"return", [Terminator, HasParent<"FuncOp">]> {
  let summary = "Returns up to two scalars; a larger result is written through the first parameter";
  let description = [{ `mir.return %x, %y : i32, f32` }];
  let arguments = (ins Variadic<Mir_Scalar>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def Mir_GotoOp : Mir_Op<"goto", [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let summary = "Jumps, passing block arguments";
  let description = [{ `mir.goto ^next(%x : i32)` }];
  let arguments = (ins Variadic<Mir_Scalar>:$values);
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "$target (`(` $values^ `:` type($values) `)`)? attr-dict";
}

def Mir_SwitchOp : Mir_Op<"switch", [Terminator]> {
  let summary = "Jumps by an integer's value";
  let description = [{
    `mir.switch %x : i8, [0 : i8, 5 : i8] [^zero, ^five] else ^other`

    The targets take no arguments, so values merge only after a `mir.goto`.
  }];
  let arguments = (ins AnySignlessInteger:$value, TypedArrayAttrBase<APIntAttr, "integers">:$cases);
  let successors = (successor AnySuccessor:$otherwise, VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "$value `:` type($value) `,` $cases ` ` `[` $targets `]` `else` $otherwise attr-dict";
  let hasVerifier = 1;
}

def Mir_PanicOp : Mir_Op<"panic", [Terminator]> {
  let summary = "Fails the launch";
  let assemblyFormat = "attr-dict";
}

def Mir_UnreachableOp : Mir_Op<"unreachable", [Terminator]> {
  let summary = "Undefined if reached";
  let assemblyFormat = "attr-dict";
}

def Mir_UnsupportedOp : Mir_Op<"unsupported", [Terminator]> {
  let summary = "Stands for Rust that cannot be compiled; an error if a kernel still reaches it at lowering";
  let description = [{ `mir.unsupported "a naked function" {help = "use asm!"}` }];
  let arguments = (ins StrAttr:$what, DefaultValuedOptionalStrAttr<StrAttr, "">:$help);
  let assemblyFormat = "$what attr-dict";
}

// Computing with scalars.

def Mir_ConstantOp : Mir_Op<"constant", [Pure, AllTypesMatch<["value", "result"]>]> {
  let summary = "An integer or a float";
  let description = [{ `%x = mir.constant 7 : i32` }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs Mir_Number:$result);
  let assemblyFormat = "attr-dict $value";
}

def Mir_UninitOp : Mir_Op<"uninit", [Pure]> {
  let summary = "What reading uninitialized memory gives";
  let description = [{ `%x = mir.uninit : i32` }];
  let results = (outs Mir_Scalar);
  let assemblyFormat = "attr-dict `:` type(results)";
}

def Mir_BinaryOp : Mir_Op<"binary", [NoMemoryEffect, SameOperandsAndResultType]> {
  let summary = "Arithmetic, logic and shifts";
  let description = [{
    `%z = mir.binary signed shr %x, %y : i32`

    Integers wrap and shift amounts are masked; with `unchecked`, needing either is undefined, as is a division
    with a remainder. Dividing by zero is undefined, so a `mir.check` precedes it.
  }];
  let arguments = (ins Mir_Operator:$op, Mir_Number:$left, Mir_Number:$right, UnitAttr:$is_signed,
                       UnitAttr:$unchecked);
  let results = (outs Mir_Number:$result);
  let assemblyFormat = [{
    (`unchecked` $unchecked^)? (`signed` $is_signed^)? $op $left `,` $right attr-dict `:` type($result)
  }];
  let hasVerifier = 1;
}

def Mir_OverflowingOp : Mir_Op<"overflowing", [Pure, AllTypesMatch<["left", "right", "result"]>]> {
  let summary = "The wrapped sum, difference or product, and whether it wrapped";
  let description = [{ `%z, %wrapped = mir.overflowing add %x, %y : i8` }];
  let arguments = (ins Mir_Operator:$op, AnySignlessInteger:$left, AnySignlessInteger:$right, UnitAttr:$is_signed);
  let results = (outs AnySignlessInteger:$result, I1:$wrapped);
  let assemblyFormat = "(`signed` $is_signed^)? $op $left `,` $right attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def Mir_NegateOp : Mir_Op<"negate", [Pure, SameOperandsAndResultType]> {
  let summary = "Wrapping negation; flips a float's sign";
  let description = [{ `%y = mir.negate %x : f32` }];
  let arguments = (ins Mir_Number:$value);
  let results = (outs Mir_Number:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def Mir_CompareOp : Mir_Op<"compare", [Pure, SameTypeOperands]> {
  let summary = "Compares two scalars; with a NaN only `ne` holds";
  let description = [{ `%c = mir.compare signed lt %x, %y : i32` }];
  let arguments = (ins Mir_Relation:$relation, Mir_Scalar:$left, Mir_Scalar:$right, UnitAttr:$is_signed);
  let results = (outs I1);
  let assemblyFormat = "(`signed` $is_signed^)? $relation $left `,` $right attr-dict `:` type($left)";
}

def Mir_SelectOp : Mir_Op<"select", [Pure, AllTypesMatch<["yes", "no", "result"]>]> {
  let summary = "One of two values";
  let description = [{ `%z = mir.select %c, %x, %y : i32` }];
  let arguments = (ins I1:$condition, Mir_Scalar:$yes, Mir_Scalar:$no);
  let results = (outs Mir_Scalar:$result);
  let assemblyFormat = "$condition `,` $yes `,` $no attr-dict `:` type($result)";
}

def Mir_CastOp : Mir_Op<"cast", [Pure]> {
  let summary = "Rust's `as` between numbers";
  let description = [{
    `%y = mir.cast signed %x : f32 to i8`

    `signed` describes the integer source, or else the integer result. A float saturates, and NaN gives 0.
  }];
  let arguments = (ins Mir_Number:$value, UnitAttr:$is_signed);
  let results = (outs Mir_Number:$result);
  let assemblyFormat = "(`signed` $is_signed^)? $value attr-dict `:` type($value) `to` type($result)";
}

def Mir_TransmuteOp : Mir_Op<"transmute", [Pure]> {
  let summary = "The same bits as another scalar of the same size";
  let description = [{ `%y = mir.transmute %x : i64 to !llvm.ptr` }];
  let arguments = (ins Mir_Scalar:$value);
  let results = (outs Mir_Scalar:$result);
  let assemblyFormat = "$value attr-dict `:` type($value) `to` type($result)";
  let hasVerifier = 1;
}

def Mir_DiscriminantOp : Mir_Op<"discriminant", [Pure]> {
  let summary = "An enum's discriminant, given its tag";
  let description = [{
    `%d = mir.discriminant %tag niche <untagged = 1, first = 0, last = 0, start = 0 : i64> : i64 to i64`

    With no niche the tag is the truncated discriminant.
  }];
  let arguments = (ins AnySignlessInteger:$tag, OptionalAttr<Mir_Niche>:$niche, UnitAttr:$is_signed);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = [{
    (`signed` $is_signed^)? $tag (`niche` $niche^)? attr-dict `:` type($tag) `to` type($result)
  }];
  let hasVerifier = 1;
}

def Mir_MathOp : Mir_Op<"math", [Pure, SameOperandsAndResultType]> {
  let summary = "An exactly specified function of numbers, under its LLVM name";
  let description = [{ `%n = mir.math "ctpop"(%x) : i64` }];
  let arguments = (ins StrAttr:$function, Variadic<Mir_Number>:$args);
  let results = (outs Mir_Number:$result);
  let assemblyFormat = "$function `(` $args `)` attr-dict `:` type($result)";
  let hasVerifier = 1;
}

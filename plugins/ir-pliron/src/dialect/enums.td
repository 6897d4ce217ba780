include "mlir/IR/EnumAttr.td"

// Each case is spelled in IR as in C++, less a trailing underscore.
class Mir_Enum<string name, string summary, list<string> cases>
    : I32EnumAttr<name, summary, !foreach(i, !range(cases),
                                          I32EnumAttrCase<cases[i], i, !subst("_", "", cases[i])>)> {
  let cppNamespace = "::oxide::mir";
}

def Mir_Space : Mir_Enum<"Space", "memory space", ["global", "shared", "constant"]>;
def Mir_Inlining : Mir_Enum<"Inlining", "inline attribute", ["hint", "always", "never"]>;
def Mir_Operator : Mir_Enum<"Operator", "binary operator",
                            ["add", "sub", "mul", "div", "rem", "and_", "or_", "xor_", "shl", "shr"]>;
def Mir_Relation : Mir_Enum<"Relation", "comparison", ["eq", "ne", "lt", "le", "gt", "ge"]>;
def Mir_Update : Mir_Enum<"Update", "atomic update",
                          ["swap", "add", "sub", "and_", "nand", "or_", "xor_", "min", "max"]>;
// cuda-device passes these two by number.
def Mir_Ordering : Mir_Enum<"Ordering", "memory ordering", ["relaxed", "acquire", "release", "acqrel", "seqcst"]>;
def Mir_Scope : Mir_Enum<"Scope", "atomic scope", ["block", "device", "system", "thread"]>;

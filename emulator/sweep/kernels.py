"""The PTX that runs forms.

A kernel takes the addresses of its operands, its results and its scratch memory. Operands and results are
columns of 8-byte cells, with a row for each thread.
"""

from collections.abc import Sequence

from forms import Form
from operands import width_of

BLOCK = 128
SCRATCH_BYTES = 32

_HEADER = ".version 8.3\n.target sm_90\n.address_size 64\n"
_PROLOGUE = f"""(.param .u64 operands, .param .u64 results, .param .u64 scratch) {{
.reg .b32 %sweep<4>;
.reg .b64 %sweep_in, %sweep_out, %sweep_column, %scratch;
ld.param.u64 %sweep_in, [operands];
ld.param.u64 %sweep_out, [results];
ld.param.u64 %scratch, [scratch];
mov.u32 %sweep0, %tid.x;
mov.u32 %sweep1, %ctaid.x;
mov.u32 %sweep2, %nctaid.x;
mad.lo.u32 %sweep0, %sweep1, {BLOCK}, %sweep0;
mul.wide.u32 %sweep_column, %sweep2, {8 * BLOCK};
mad.wide.u32 %sweep_in, %sweep0, 8, %sweep_in;
mad.wide.u32 %sweep_out, %sweep0, 8, %sweep_out;
mad.wide.u32 %scratch, %sweep0, {SCRATCH_BYTES}, %scratch;"""


def stored_bytes(type_: str) -> int:
    return 1 if type_ == "pred" else max(2, width_of(type_) // 8)


def _register_type(type_: str) -> str:
    return "pred" if type_ == "pred" else f"b{8 * stored_bytes(type_)}"


def _load(register: str, type_: str) -> str:
    if type_ == "pred":
        return f"ld.global.b32 %sweep3, [%sweep_in]; setp.ne.b32 {register}, %sweep3, 0;"
    return f"ld.global.{_register_type(type_)} {register}, [%sweep_in];"


def _store(register: str, type_: str) -> str:
    """Always the whole register: ptxas 13.0 can get a narrower store wrong."""
    if type_ == "pred":
        return f"selp.b32 %sweep3, 1, 0, {register}; st.global.b32 [%sweep_out], %sweep3;"
    return f"st.global.{_register_type(type_)} [%sweep_out], {register};"


def kernel_name(index: int) -> str:
    return f"form{index}"


def _kernel(name: str, form: Form) -> str:
    operands = [(f"%a{index}", type_) for index, type_ in enumerate(form.operands)]
    results = [(f"%d{index}", type_) for index, type_ in enumerate(form.results)]
    return "\n".join(
        [
            f".visible .entry {name}{_PROLOGUE}",
            *(f".reg .{_register_type(type_)} {register};" for register, type_ in operands + results),
            *(_load(*operand) + " add.u64 %sweep_in, %sweep_in, %sweep_column;" for operand in operands),
            f"{{ {form.body} }} // {form.name}",
            *(_store(*result) + " add.u64 %sweep_out, %sweep_out, %sweep_column;" for result in results),
            "ret;\n}\n",
        ]
    )


def module(forms: Sequence[Form]) -> str:
    return _HEADER + "".join(_kernel(kernel_name(index), form) for index, form in enumerate(forms))

"""every_intrinsic.py CORE_SOURCE FOLDER: writes kernels that call each intrinsic that `core` declares.

`accepted.rs` must compile. `refused.rs` must not, and says which errors it expects.
"""

import itertools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# In these tables the keys are regular expressions, and each must match some intrinsic.
NEVER_IN_A_KERNEL = {
    "offset_of|field_offset": "only a constant may call it",
    "rustc_peek": "it is a probe for rustc's own tests",
    "autodiff|offload": "it needs a mode of rustc's own backend",
    "amdgpu_.*": "`core` has it only on AMD's GPUs",
    "sve_.*": "it needs Arm's scalable vectors",
}
REFUSED = {
    "(sin|cos|pow|exp|exp2|log|log2|log10)f128": "Rust's library has no implementation of it",
}
# Type arguments, where the defaults break the intrinsic's rules.
TYPES = {
    "offset": "*const u32, isize",
    "slice_get_unchecked": "*const u32, *const [u32], u32",
    "aggregate_raw_ptr": "*const [u32], *const u32, usize",
    "ptr_metadata": "[u32], usize",
    "contract_check_requires": "fn() -> bool",
    "contract_check_ensures": "fn(&u32) -> bool, u32",
    "simd_.*_dyn|simd_splat|simd_reduce_(?!all|any).*": "Words, u32",
    "simd_bitmask": "Words, u8",
    "simd_select_bitmask": "u8, Words",
    "simd_gather|simd_scatter": "Words, Pointers, Words",
    "simd_masked_.*": "Words, *mut u32, Words",
    "simd_arith_offset|simd_expose_provenance": "Pointers, Addresses",
    "simd_cast_ptr": "Pointers, Pointers",
    "simd_with_exposed_provenance": "Addresses, Pointers",
    "simd_(f(?!unnel).*|.*_number_nsz|ceil|round.*|trunc|relaxed_fma)": "Floats",
}
# Whole calls, where rustc asks for a certain form.
CALLS = {
    "const_eval_select": "const_eval_select((1u32,), u32::count_ones, u32::count_zeros)",
    "write_via_move": "{ write_via_move(p, any(p)); }",
    "simd_insert": "simd_insert::<Words, u32>(any(p), 1, any(p))",
    "simd_extract": "simd_extract::<Words, u32>(any(p), 1)",
    "simd_shuffle": "simd_shuffle::<Words, _, Words>(any(p), any(p), const { Words::from_array([3, 0]) })",
}
CONSTANTS = {
    "AtomicOrdering": "{ AtomicOrdering::SeqCst }",
    "SimdAlign": "{ SimdAlign::Element }",
    "i32": "0",
}

START = """#![feature(core_intrinsics, portable_simd, f16, f128, c_variadic, contracts_internals)]
#![feature(const_eval_select, const_heap, funnel_shifts, uint_carryless_mul, type_info)]
#![allow(warnings)]
use core::intrinsics::{simd::*, *};
use core::simd::Simd;

type Words = Simd<u32, 2>;
type Floats = Simd<f32, 2>;
type Addresses = Simd<usize, 2>;
type Pointers = Simd<*mut u32, 2>;

unsafe fn any<T>(p: *mut u8) -> T {
    p.cast::<T>().read_volatile()
}

#[cuda_device::kernel]
fn calls(which: u32, p: *mut u8) {
    unsafe {
        match which {
"""
END = "_ => {}\n}}}\n"


@dataclass
class Intrinsic:
    name: str
    generics: list[str]
    arity: int


def take_list(text: str) -> tuple[list[str], str]:
    """The items between the bracket that starts `text` and its partner, and what follows."""
    items, depth = [""], 0
    for position, letter in enumerate(text):
        depth += (letter in "<([") - (letter in ">)]")
        if depth == 0:
            return [item.strip() for item in items if item.strip()], text[position + 1 :]
        if depth == 1 and letter == ",":
            items.append("")
        elif position > 0:
            items[-1] += letter
    sys.exit(f"error: unbalanced brackets in {text[:80]}")


def declared(core: Path) -> Iterator[Intrinsic]:
    for path in sorted(core.rglob("*.rs")):
        text = re.sub(r"//.*|->", "", path.read_text())
        for declaration in text.split("#[rustc_intrinsic]")[1:]:
            name, rest = re.split(r"\bfn (\w+)", declaration, maxsplit=1)[1:]
            generics, rest = take_list(rest) if rest[0] == "<" else ([], rest)
            yield Intrinsic(name, [each for each in generics if each[0] != "'"], len(take_list(rest)[0]))


def lookup(table: dict[str, str], name: str) -> str | None:
    return next((value for pattern, value in table.items() if re.fullmatch(pattern, name)), None)


def calls(intrinsic: Intrinsic) -> Iterator[str]:
    name = intrinsic.name
    if call := lookup(CALLS, name):
        yield call
        return
    default = "Words" if name.startswith("simd_") else "u32"
    choices = [
        ["f16", "f32", "f64", "f128"] if "FloatPrimitive" in generic else [default]
        for generic in intrinsic.generics
        if not generic.startswith("const ")
    ]
    if types := lookup(TYPES, name):
        choices = [[types]]
    choices += [[CONSTANTS[each.split()[-1]]] for each in intrinsic.generics if each.startswith("const ")]
    for arguments in itertools.product(*choices):
        yield f"{name}::<{', '.join(arguments)}>({', '.join(['any(p)'] * intrinsic.arity)})"


def kernel(intrinsics: list[Intrinsic], after_each: str = "") -> str:
    each_call = itertools.chain.from_iterable(map(calls, intrinsics))
    arms = [f"{i} => drop(black_box({call})),{after_each}\n" for i, call in enumerate(each_call)]
    return START + "".join(arms) + END


def main() -> None:
    core, folder = map(Path, sys.argv[1:])
    intrinsics = list(declared(core))
    for pattern in [*NEVER_IN_A_KERNEL, *REFUSED, *TYPES, *CALLS]:
        if not any(re.fullmatch(pattern, each.name) for each in intrinsics):
            sys.exit(f"error: `core` declares no intrinsic like `{pattern}`")
    accepted = [each for each in intrinsics if not lookup(NEVER_IN_A_KERNEL | REFUSED, each.name)]
    refused = [each for each in intrinsics if lookup(REFUSED, each.name)]
    print(f"{len(intrinsics)} intrinsics: {len(accepted)} accepted, {len(refused)} refused")
    (folder / "accepted.rs").write_text(kernel(accepted))
    expected = "\n// CHECK-DAG: --> {{.*}}refused.rs:[[#@LINE-1]]:"
    (folder / "refused.rs").write_text(
        kernel(refused, expected) + "// CHECK-DAG: is not supported in a kernel\n"
    )


if __name__ == "__main__":
    main()

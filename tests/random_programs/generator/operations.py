"""Operations that cannot panic, by the type of their result, in groups of equal likelihood.

`$T` is an operand of the type that `@T` names: the result's own, or for `bool` and `Ordering` any integer
type. Other operands are `$I` (any integer), `$F` (any float), `$B`, `$C`, `$E` (an enum that can be cast)
and `$D` (a constant divisor). `@N` is the width of `@T`, and `@U` the unsigned type of that width.

The sign and payload of a NaN, and which zero `min` gives, are not defined, so nothing here shows them.
"""

Groups = list[list[str]]

INTEGER: Groups = [
    ["$T.wrapping_add($T)", "$T.wrapping_sub($T)", "$T.wrapping_mul($T)", "$T.wrapping_neg()"],
    ["$T.wrapping_add($T)", "$T.wrapping_sub($T)", "($T ^ $T)", "($T & $T)", "($T | $T)", "(!$T)"],
    ["$T.saturating_add($T)", "$T.saturating_sub($T)", "$T.saturating_mul($T)", "$T.min($T)", "$T.max($T)"],
    [
        "$T.checked_add($T).unwrap_or($T)",
        "$T.checked_sub($T).unwrap_or($T)",
        "$T.checked_mul($T).unwrap_or($T)",
        "$T.checked_neg().unwrap_or($T)",
        "$T.overflowing_mul($T).0",
        "($T.abs_diff($T) as @T)",
        "$T.midpoint($T)",
    ],
    [
        "($T / $D)",
        "($T % $D)",
        "$T.wrapping_div($T | 1)",
        "$T.wrapping_rem($T | 1)",
        "$T.checked_div($T).unwrap_or($T)",
        "$T.checked_rem_euclid($T).unwrap_or($T)",
        "((($T as i128).wrapping_mul($T as i128) >> (@N % 128)) as @T)",
    ],
    [
        "($T << ($I as u8 % @N))",
        "($T >> ($I as u64 % @N))",
        "$T.wrapping_shl($I as u32)",
        "$T.wrapping_shr($I as u32)",
        "$T.checked_shl($I as u8 as u32).unwrap_or($T)",
        "$T.unbounded_shr($I as u8 as u32)",
        "$T.rotate_left($I as u32)",
        "$T.rotate_right($I as u32)",
    ],
    [
        "($I.count_ones() as @T)",
        "($I.leading_zeros() as @T)",
        "($I.trailing_zeros() as @T)",
        "($I.leading_ones() as @T)",
        "$T.swap_bytes()",
        "$T.reverse_bits()",
        "@T::from_be_bytes($T.to_le_bytes())",
    ],
    ["($I as @T)", "($I as @T)", "($I as @T)", "@T::try_from($I).unwrap_or($T)"],
    ["($B as @T)", "($C as @T)", "($F as @T)", "($F as @T)", "($E as @T)"],
]
SIGNED: Groups = [
    [
        "$T.wrapping_abs()",
        "$T.saturating_abs()",
        "$T.saturating_neg()",
        "$T.signum()",
        "$T.saturating_add_unsigned($T as @U)",
    ]
]

FLOAT: Groups = [
    ["($T + $T)", "($T - $T)", "($T * $T)", "($T / $T)", "($T * $T + $T)"],
    ["($T % $T)", "(-$T)", "$T.abs()", "($F as @T)", "($T.min($T) + 0.0)", "($T.max($T) + 0.0)"],
    ["($I as @T)", "($I as @T)", "($I as i16 as @T / 8.0)", "@T::from_bits($I as @U)"],
]

BOOL: Groups = [
    ["($T < $T)", "($T <= $T)", "($T > $T)", "($T >= $T)"],
    ["($T < $T)", "($T == $T)", "($T != $T)", "($T & 1 == 0)", "($T % 3 == 1)"],
    ["($B && $B)", "($B || $B)", "($B ^ $B)", "($B & $B)", "($B == $B)", "(!$B)"],
    [
        "$T.overflowing_add($T).1",
        "$T.overflowing_sub($T).1",
        "$T.overflowing_mul($T).1",
        "$F.is_nan()",
        "$F.is_finite()",
        "$C.is_ascii()",
    ],
]

CHAR: Groups = [["($I as u8 as char)", "char::from_u32($I as u32 % 0x120000).unwrap_or($C)"]]

ORDERING: Groups = [["$T.cmp(&$T)", "$T.cmp(&$T).reverse()", "$T.cmp(&$T).then($I.cmp(&1))"]]

# For `Option<@T>`.
CHECKED: Groups = [["$T.checked_add($T)", "$T.checked_sub($T)", "$T.checked_mul($T)", "$T.checked_rem($T)"]]

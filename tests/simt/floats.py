"""Against float64 references, a method is exact or within TOLERANCE: 8 to 16 units in the last place."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from harness.job import Array, Buffer, Launch

TOLERANCE = {"float32": 2.0**-20, "float64": 2.0**-49}
COUNT = 64

Range = tuple[float, float]
ANY, POSITIVE, UNIT = (-20.0, 20.0), (0.01, 50.0), (-0.99, 0.99)

# Each method's reference and the range of its first operand. The second is in 1.5..6.5, with either sign.
EXACT: dict[str, tuple[Callable[[Array, Array], Array], Range]] = {
    "floor": (lambda x, _: np.floor(x), ANY),
    "ceil": (lambda x, _: np.ceil(x), ANY),
    "trunc": (lambda x, _: np.trunc(x), ANY),
    "round": (lambda x, _: np.trunc(x + np.copysign(0.5, x)), ANY),
    "round_ties_even": (lambda x, _: np.rint(x), ANY),
    "fract": (lambda x, _: x - np.trunc(x), ANY),
    "sqrt": (lambda x, _: np.sqrt(x), POSITIVE),
    "abs_sub": (lambda x, y: np.maximum(x - y, 0), ANY),
    "div_euclid": (lambda x, y: np.floor(x / abs(y)) * np.sign(y), ANY),
    "rem_euclid": (lambda x, y: np.mod(x, abs(y)), ANY),
}
ROUNDED: dict[str, tuple[Callable[[Array, Array], Array], Range]] = {
    "powf": (np.power, POSITIVE),
    "powi": (lambda x, y: x ** np.trunc(y), ANY),
    "log": (lambda x, y: np.log(x) / np.log(y), POSITIVE),
    "hypot": (np.hypot, ANY),
    "atan2": (np.arctan2, ANY),
}
UNARY: dict[str, tuple[np.ufunc, Range]] = {
    "cbrt": (np.cbrt, ANY),
    "exp": (np.exp, ANY),
    "exp2": (np.exp2, ANY),
    "exp_m1": (np.expm1, UNIT),
    "ln": (np.log, POSITIVE),
    "ln_1p": (np.log1p, UNIT),
    "log2": (np.log2, POSITIVE),
    "log10": (np.log10, POSITIVE),
    "sin": (np.sin, (-1e6, 1e6)),
    "cos": (np.cos, (-1e6, 1e6)),
    "sin_cos_0": (np.sin, ANY),
    "sin_cos_1": (np.cos, ANY),
    "tan": (np.tan, ANY),
    "asin": (np.arcsin, UNIT),
    "acos": (np.arccos, UNIT),
    "atan": (np.arctan, ANY),
    "sinh": (np.sinh, ANY),
    "cosh": (np.cosh, ANY),
    "tanh": (np.tanh, (-4.0, 4.0)),
    "asinh": (np.arcsinh, ANY),
    "acosh": (np.arccosh, (1.0, 50.0)),
    "atanh": (np.arctanh, UNIT),
}


def operands(kind: str, limits: Range) -> tuple[Array, Array]:
    """The first few are ties, tiny, or outside some methods' domains, where the result must be NaN."""
    random = np.random.RandomState(1)
    x = random.uniform(*limits, COUNT)
    x[:6] = [0.5, -0.5, 2.5, -3.5, 1e-5, np.nan]
    y = random.uniform(1.5, 6.5, COUNT) * random.choice([-1, 1], COUNT)
    return x.astype(kind).astype(np.float64), y.astype(kind).astype(np.float64)


def launch(kind: str, method: str, x: Array, y: Array, expected: Array, rtol: float) -> Launch:
    pairs, out = (
        Buffer(file=np.stack([x, y], axis=1).astype(kind)),
        Buffer(expect=expected.astype(kind), rtol=rtol),
    )
    return Launch(f"method_{kind}", len(x), 64, f"{method}_{kind}", method=method, operands=pairs, out=out)


def mul_add(kind: str) -> Launch:
    """The rounding error of a product, which only a fused operation finds."""
    x, y = (operand[6:] for operand in operands(kind, ANY))
    products = (x * y).astype(kind).tolist()
    errors = [float(Fraction(a) * Fraction(b) - Fraction(p)) for a, b, p in zip(x, y, products, strict=True)]
    return launch(kind, "mul_add", x, y, np.array(errors), 0)


@np.errstate(invalid="ignore")
def launches() -> list[Launch]:
    found = []
    for kind, tolerance in TOLERANCE.items():
        for method, (reference, limits) in (EXACT | ROUNDED).items():
            x, y = operands(kind, limits)
            found.append(launch(kind, method, x, y, reference(x, y), 0 if method in EXACT else tolerance))
        for method, (function, limits) in UNARY.items():
            x, y = operands(kind, limits)
            found.append(launch(kind, method, x, y, function(x), tolerance))
        found.append(mul_add(kind))
    return found

"""Expressions: indices, bounds, conditions and loads. They change nothing, but may panic."""

from ...generator.dice import Dice
from .scope import Number, Scope, View

INDEX_TYPES = ("usize", "usize", "usize", "u32", "u32", "i32", "i64")
COUNTS = (1, 2, 3, 4, 4, 5, 7, 8, 8, 9, 16, 17, 32, 33)


def cast(number: Number, to: str) -> str:
    return number.text if number.type == to else f"({number.text} as {to})"


class Values:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        usual = dice.pick(INDEX_TYPES)
        # The oracle chooses arguments by these names.
        self.scalars = {name: usual if dice.chance(70) else dice.pick(INDEX_TYPES) for name in "nmso"}
        self.scalars |= dict.fromkeys(("lo", "hi", "back"), dice.pick(INDEX_TYPES))
        self.usual = usual
        # Indices may lie near `lo`, so that only a slice of billions of elements holds them.
        self.reaches_far = dice.chance(25)
        # Mostly affine indices and straight bodies, which more optimizations take on.
        self.plain = dice.chance(50)
        self.gathers = dice.pick((0, 0, 0, 40) if self.plain else (0, 3, 8, 8, 40))
        self.names = 0

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def index_type(self) -> str:
        return self.usual if self.dice.chance(85 if self.plain else 60) else self.dice.pick(INDEX_TYPES)

    def scalar(self, names: str, type: str) -> str:
        name = self.dice.pick(names.split())
        return cast(Number(name, self.scalars[name]), type)

    def constant(self, type: str, choices: tuple[int, ...] = (1, 1, 2, 3, 4, 8)) -> str:
        return f"{self.dice.pick(choices)}{type}"

    def view(self, scope: Scope, uniform: bool = False, sliced: bool = False) -> View:
        views = [v for v in scope.views if (v.uniform or not uniform) and (v.is_slice or not sliced)]
        return views[-1] if self.dice.chance(25) else self.dice.pick(views)

    def counter(self, scope: Scope, type: str, uniform: bool = False, raw: bool = False) -> str:
        """Small, unless `raw`."""
        dice, counters = self.dice, [c for c in scope.counters if c.uniform or not uniform]
        if not counters:
            return self.scalar("o", type)
        counter = counters[-1] if dice.chance(60) else dice.pick(counters)
        if counter.far and not raw:
            near = dice.pick(("({} + back)", "({} + back)", "({} - lo)", "(hi - {})"))
            counter = Number(near.format(counter.text), counter.type)
        return cast(counter, type)

    def affine(self, scope: Scope, type: str, uniform: bool = False) -> str:
        dice = self.dice
        i, j = (self.counter(scope, type, uniform) for _ in range(2))
        n, s, o, c = (
            self.scalar("n m", type),
            self.scalar("s", type),
            self.scalar("o", type),
            self.constant(type),
        )
        forms = (
            (14, i),
            (5, f"({i} + {c})"),
            (5, f"({i} + {o})"),
            (5, f"({i} + {j})"),
            (4, f"({j} * {n} + {i})"),
            (3, f"({i} * {n} + {j})"),
            (4, f"({i} * {s} + {o})"),
            (4, f"({i} * {c} + {self.constant(type, (0, 1, 2, 3))})"),
            (2, f"({o} + {n} * 2 - {i})"),
            (1, f"({n} - 1 - {i})"),
            (1, f"({i} + {o} - {c})"),
            (1, f"({i} + {j}).saturating_sub({c})"),
            (1, f"({i} / {c})"),
            (1, f"({i} / {s})"),
            (1, f"({i} % {n})"),
            (1, f"(({i} + {o}) & {dice.pick((3, 7, 15, 255))})"),
            (1, f"({i} ^ {c})"),
            (1, f"({i} << {dice.between(1, 3)} | 1)"),
            (1, f"({i} + {o}).min({n})"),
            (1, f"({i} * {j})"),
            (1, f"(({i} + {o}) as {dice.pick(('u8', 'u16', 'i16', 'u32', 'i32'))} as {type})"),
            (1, f"{i}.checked_mul({s}).unwrap()"),
            (1, o),
            (1, c),
        )
        return dice.weighted(*(forms[:10] if self.plain else forms))

    def index(self, scope: Scope, uniform: bool = False, view: View | None = None) -> str:
        dice, type = self.dice, self.index_type()
        text = self.affine(scope, type, uniform)
        if dice.chance(self.gathers):
            text = f"(ix[{self.index(scope, uniform)}] as {type} + {text if dice.chance(30) else 0})"
        elif dice.chance(3) and not uniform:
            text = f"(acc as {type} & 15)"
        elif view and view.name in ("a", "b") and dice.chance(70 if self.reaches_far else 2):
            far = any(c.far for c in scope.counters[-1:]) and dice.chance(60)
            text = (
                self.counter(scope, type, uniform, raw=True)
                if far
                else f"({self.scalar('lo', type)} + {text})"
            )
        text = cast(Number(text, type), "usize")
        return f"{text} + {self.affine(scope, 'usize', uniform)}" if dice.chance(10) else text

    def place(self, scope: Scope, view: View, uniform: bool = False) -> str:
        return f"{view.name}[{view.place.format(self.index(scope, uniform, view))}]"

    def load(self, scope: Scope, uniform: bool = False) -> str:
        """A `u64`."""
        view = self.view(scope, uniform)
        if view.is_slice and self.dice.chance(15):
            index = self.index(scope, uniform, view)
            return self.dice.weighted(
                (4, f"{view.name}.get({index}).map_or(7, |v| v.word())"),
                (1, f"fetch(&{view.name}[..], {index}).word()"),
                (1, f"{view.name}.get({index}).unwrap().word()"),
            )
        return f"{self.place(scope, view, uniform)}.word()"

    def word(self, scope: Scope) -> str:
        return self.dice.weighted(
            (6, self.load(scope)),
            (2, f"{self.load(scope)} * {self.load(scope)}"),
            (1, f"{self.counter(scope, 'u64', raw=True)}"),
            (1, f"({self.affine(scope, self.index_type())} as u64)"),
        )

    def bound(self, scope: Scope, type: str, uniform: bool) -> str:
        view = self.view(scope, uniform, sliced=True)
        return self.dice.weighted(
            (10, self.scalar("n m", type)),
            (4, self.constant(type, COUNTS)),
            (3, cast(Number(f"{view.name}.len()", "usize"), type)),
            (2, f"({self.scalar('n m', type)} + {self.counter(scope, type, uniform)})"),
            (1, self.counter(scope, type, uniform)),
            (1, f"(({self.scalar('n m', 'usize')}).div_ceil({self.scalar('s', 'usize')}) as {type})"),
            (1, f"(({self.scalar('n m', type)} + 3) / 4)"),
            (1, f"{self.scalar('n m', type)}.min({self.constant(type, COUNTS)})"),
            (1, f"(ix[{self.counter(scope, 'usize', uniform)} + 1] as {type})"),
        )

    def condition(self, scope: Scope, uniform: bool) -> str:
        dice, type = self.dice, self.index_type()
        comparison = dice.pick(("<", "<", "<=", ">", ">=", "==", "!="))
        left = self.affine(scope, type, uniform)
        text = dice.weighted(
            (5, f"{left} {comparison} {self.bound(scope, type, uniform)}"),
            (2, f"{left} % {dice.between(2, 5)} == 1"),
            (3, f"{self.load(scope, uniform)} % {dice.between(2, 9)} == 1"),
            (1, f"{self.counter(scope, type, uniform, raw=True)} {comparison} {self.scalar('lo hi', type)}"),
        )
        return (
            f"{text} {dice.pick(('&&', '||'))} {self.condition(scope, uniform)}" if dice.chance(20) else text
        )

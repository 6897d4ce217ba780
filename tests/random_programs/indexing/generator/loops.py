"""The heads of loops."""

from dataclasses import dataclass, field, replace

from .scope import Number, Scope, View
from .values import Values


@dataclass
class Loop:
    # What its body sees.
    scope: Scope
    # Either `pattern` and `iterator`, or `head`.
    pattern: str = ""
    iterator: str = ""
    head: str = ""
    before: list[str] = field(default_factory=list)
    first: list[str] = field(default_factory=list)
    # `continue` would skip these.
    last: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)


class Loops(Values):
    def loop(self, scope: Scope) -> Loop:
        return self.dice.weighted((9, self.over_range), (6, self.over_slice), (5, self.by_hand))(scope)

    def limits(self, scope: Scope) -> tuple[Number, str, str]:
        """A new counter, with its start and end."""
        dice, name, uniform = self.dice, self.name("i"), scope.together
        if dice.chance(30 if self.reaches_far else 12):
            return Number(name, self.scalars["lo"], uniform, far=True), "lo", "hi"
        type = dice.pick(("u8", "i8", "u16", "u64")) if dice.chance(6) else self.index_type()
        start = dice.weighted(
            (8, f"0{type}"),
            (1, f"1{type}"),
            (2, self.scalar("o", type)),
            (2, self.counter(scope, type, uniform)),
        )
        end = self.bound(scope, type, uniform)
        return Number(name, type, uniform), start, f"({start} + {end})" if dice.chance(20) else end

    def step(self, scope: Scope, type: str) -> str:
        return self.dice.weighted(
            (4, self.scalar("s", type)),
            (4, self.constant(type, (1, 2, 2, 3, 4, 32))),
            (1, f"(threads as {type})"),
        )

    def over_range(self, scope: Scope) -> Loop:
        dice = self.dice
        counter, start, end = self.limits(scope)
        iterator = dice.weighted(
            (14, f"({start}..{end})"),
            (4, f"({start}..={end})"),
            (0 if counter.far else 1, f"[{start}, {end}, 2, 1].into_iter()"),
        )
        return self.adapted(Loop(scope.inside(counter), counter.text, iterator), scope, exact=False)

    def over_slice(self, scope: Scope) -> Loop:
        dice, uniform = self.dice, scope.together
        view, item = self.view(scope, uniform, sliced=True), self.name("x")
        writes = view.mutable and dice.chance(70)
        suffix, size = "_mut" if writes else "", dice.pick((2, 3, 4, 4, 8))
        loop = Loop(scope.lending(view).inside(), item)
        source = view.name + self.part(scope, loop.before) if dice.chance(60) else view.name
        if dice.chance(60):
            loop.iterator = f"{source}.iter{suffix}()"
            element = f"(*{item})"
        else:
            kind = dice.pick(("chunks", "chunks_exact", "chunks_exact", "rchunks", "windows"))
            kind = f"chunks{suffix}" if writes and kind == "windows" else kind + suffix
            width = self.scalar("s m", "usize") if dice.chance(25) else size
            loop.iterator = f"{source}.{kind}({width})"
            whole = width == size and ("exact" in kind or kind == "windows")
            element = f"{item}[{dice.between(0, size - 1) if whole else 0}]"
            inner = View(item, view.element, writes, view.uniform and uniform)
            loop.scope = loop.scope.seeing(replace(inner, place=f"({{}}) % {item}.len()", is_slice=False))
            if whole:
                loop.first += [f"acc = acc * 31 + {item}[{k}].word();" for k in range(size)]
        loop.first.append(f"acc = acc * 31 + {element}.word();")
        if writes:
            loop.first.append(f"{element} = make(acc);")
        return self.adapted(loop, scope.lending(view), exact=True)

    def part(self, scope: Scope, before: list[str]) -> str:
        """The brackets of a subslice. Its limits are computed first, since they may read the slice."""
        start, count = self.name("start"), self.name("count")
        before.append(f"let {start} = {self.index(scope, scope.together)};")
        before.append(f"let {count} = {self.bound(scope, 'usize', scope.together)};")
        forms = ("[{0}..]", "[..{1}]", "[{0}..{0} + {1}]", "[{0}..][..{1}]", "[{0}..={0} + {1}]")
        return self.dice.pick(forms).format(start, count)

    def adapted(self, loop: Loop, outer: Scope, exact: bool) -> Loop:
        """Only what skips in one step comes before `zip`, since the oracle counts turns in the body alone."""
        dice, uniform = self.dice, outer.together
        reversible = True
        for adapter in dice.some(
            ("rev", "step_by", "skip", "take"), dice.pick((0, 0, 0, 1) if self.plain else (0, 1, 1, 2))
        ):
            if adapter == "rev":
                loop.iterator += ".rev()" if reversible else ""
                continue
            count = self.step(outer, "usize") if adapter == "step_by" else self.bound(outer, "usize", uniform)
            count = self.counter(outer, "usize", uniform) if adapter == "skip" else count
            # If their product overflows, `StepBy::nth` may take billions of steps.
            count += ".min(64)" if adapter == "skip" and "step_by" in loop.iterator else ""
            name = self.name("by")
            loop.before.append(f"let {name} = {count};")
            loop.iterator += f".{adapter}({name})"
            reversible = exact
        extra = self.name("k")
        if dice.chance(25):
            other = self.view(
                replace(outer, views=tuple(v for v in outer.views if not v.mutable)), uniform, True
            )
            loop.iterator += f".zip({other.name}.iter(){dice.pick(('', '', '.rev()', '.skip(1)'))})"
            loop.pattern = f"({loop.pattern}, {extra}y)"
            loop.first.append(f"acc = acc * 31 + {extra}y.word();")
            reversible = False
        if dice.chance(60 if exact else 15):
            loop.iterator += ".enumerate()" + (".rev()" if exact and reversible and dice.chance(20) else "")
            loop.pattern = f"({extra}, {loop.pattern})"
            loop.scope = replace(loop.scope, counters=(*loop.scope.counters, Number(extra, "usize", uniform)))
        elif loop.pattern.startswith("i") and dice.chance(8):
            _, start, end = self.limits(outer)
            type = loop.scope.counters[-1].type
            loop.iterator += f".chain({start} as {type}..{end} as {type})"
        return loop

    def by_hand(self, scope: Scope) -> Loop:
        dice = self.dice
        counter, start, end = self.limits(scope)
        i, step = counter.text, self.step(scope, counter.type) if dice.chance(60) else "1"
        start_at, head, first, last = dice.weighted(
            (6, (start, f"while {i} < {end}", "", f"{i} += {step};")),
            (2, (start, f"while {i} <= {end}", "", f"{i} += {step};")),
            (2, (start, f"while {i} != {end}", "", f"{i} += 1;")),
            (1, (start, f"while {i} + {step} <= {end}", "", f"{i} += {step};")),
            (3, (end, f"while {i} > {start}", f"{i} -= {step};", "")),
            (2, (end, f"while {i} >= {start} + {step}", "", f"{i} -= {step};")),
            (1, (end, f"while {i} > {start}", "", f"{i} /= 2;")),
            (1, (start, f"while {i} < {end}", "", f"{i} = {i} * 2 + 1;")),
            (2, (start, "loop", "", f"{i} += {step}; if {i} >= {end} {{ break; }}")),
            (1, (start, "loop", "", f"if {i} == {end} {{ break; }} {i} += 1;")),
        )
        loop = Loop(scope.inside(counter), head=head, before=[f"let mut {i} = {start_at};"])
        loop.first, loop.last = [first] if first else [], [last] if last else []
        loop.after = [f"acc = acc * 31 + {i} as u64;"] if dice.chance(50) else []
        return loop

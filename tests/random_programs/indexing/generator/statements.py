"""Statements, each as a list of lines. They fold what they read into `acc` or `sum`."""

from dataclasses import replace

from ...generator.dice import Dice
from .loops import Loops
from .scope import Number, Scope, View
from .values import cast

Lines = list[str]
SHARED_LENGTH = 64


def nest(head: str, body: Lines, end: str = "}") -> Lines:
    return [f"{head} {{".lstrip(), *(f"    {line}" for line in body), end]


class Statements(Loops):
    def __init__(self, dice: Dice, alone: bool, shared: str) -> None:
        """`alone`: the launch has one thread. `shared` is the element of `SHARED` and `board`."""
        super().__init__(dice)
        self.alone, self.shared = alone, shared
        self.budget = dice.pick((2, 2, 3, 5) if self.plain else (3, 5, 8, 12))
        self.may_return = False

    def block(self, scope: Scope) -> Lines:
        lines = self.statement(scope)
        while self.budget > 0 and self.dice.chance(55 if scope.depth else 85):
            lines += self.statement(scope)
        return lines

    def statement(self, scope: Scope) -> Lines:
        self.budget -= 1
        nests = self.budget > 0 and scope.depth < 4
        writes = any(view.mutable for view in scope.views)
        fancy = not self.plain
        return self.dice.weighted(
            (nests * (30, 9, 4, 1, 0)[min(scope.depth, 4)], self.repeat),
            (nests * (1 + 2 * fancy), self.branch),
            (nests * (1 + 2 * fancy), self.borrow),
            (nests * 2, self.derive),
            (nests * 2, self.halo),
            (8, self.read),
            (writes * 7, self.write),
            (8 - 4 * fancy, self.run),
            (writes * fancy, self.bulk),
            (fancy, self.atomic),
            (2 * fancy, self.guarded),
            (fancy * (3 if scope.labels else 1), self.leave),
            (scope.together * 5, self.shuffle),
            (scope.together * 5, self.exchange),
        )(scope)

    def repeat(self, scope: Scope) -> Lines:
        dice = self.dice
        scope = scope.apart() if dice.chance(25) else scope
        loop, label = self.loop(scope), self.name("'l")
        inner = loop.scope
        if dice.chance(15):
            # A second counter, which outlives the loop.
            other = Number(self.name("j"), self.index_type(), scope.together)
            loop.before.append(f"let mut {other.text} = {self.scalar('o', other.type)};")
            step = f"{other.text} += {self.step(scope, other.type)};"
            loop.first.append(
                f"if {self.condition(inner, scope.together)} {{ {step} }}" if dice.chance(30) else step
            )
            loop.after.append(f"acc = acc * 31 + {other.text} as u64;")
            inner = replace(inner, counters=(*inner.counters, other))
        if loop.iterator and not scope.together and dice.chance(15):
            # A closure cannot leave the kernel or a loop.
            could_return, self.may_return = self.may_return, False
            body = loop.first + self.block(replace(inner, labels=()))
            self.may_return = could_return
            if dice.chance(60):
                lines = nest(f"{loop.iterator}.for_each(|{loop.pattern}|", body, "});")
            else:
                body.append(self.condition(inner, False))
                lines = nest(f"let _ = {loop.iterator}.any(|{loop.pattern}|", body, "});")
        else:
            body = self.block(replace(inner, labels=(*inner.labels, label)))
            if loop.last:
                body = [line.replace(f"continue {label};", f"break {label};") for line in body]
            head = loop.head or f"for {loop.pattern} in {loop.iterator}"
            lines = nest(f"{label}: {head}", loop.first + body + loop.last)
        return loop.before + lines + loop.after

    def branch(self, scope: Scope) -> Lines:
        scope = scope.apart() if self.dice.chance(50) else scope
        lines = nest(f"if {self.condition(scope, scope.together)}", self.block(scope.inside()))
        return lines[:-1] + nest("} else", self.block(scope.inside())) if self.dice.chance(30) else lines

    def derive(self, scope: Scope) -> Lines:
        """A row, a column, a clamped neighbour or a loaded index, which then serves as a counter."""
        type, uniform = self.index_type(), scope.together and self.dice.chance(50)
        value, n = self.affine(scope, type, uniform), self.scalar("n m", type)
        loaded = f"ix[{self.counter(scope, 'usize', uniform)}] as {type}"
        forms = (f"{value} / {n}", f"{value} % {n}", f"({value} - 1).clamp(0, {n})", f"{value} * {n}", loaded)
        counter = Number(self.name("d"), type, uniform)
        inner = replace(scope, counters=(*scope.counters, counter))
        return [f"let {counter.text} = {self.dice.pick(forms)};", *self.block(inner)]

    def halo(self, scope: Scope) -> Lines:
        """An offset that may fall off either end, under a test of that."""
        dice, type, scope = self.dice, self.index_type(), scope.apart()
        d, value, end = self.name("d"), self.affine(scope, type), self.bound(scope, type, False)
        tests = (f"{d} >= 0 && {d} < {end}", f"{d} < {end}", f"{d} > 0 && {d} + 1 < {end}", f"{d} >= 0")
        back = dice.pick((self.constant(type), self.scalar("o", type)))
        body = self.block(scope.inside(Number(d, type, False)))
        return [f"let {d} = {value} - {back};", *nest(f"if {dice.pick(tests)}", body)]

    def borrow(self, scope: Scope) -> Lines:
        """A subslice, or one of two slices."""
        view, name = self.view(scope, sliced=True), self.name("v")
        lines: Lines = []
        part, inner = self.part(scope, lines), scope.lending(view)
        new = View(name, view.element, view.mutable, view.uniform and scope.together)
        twins = [v for v in scope.views if v.is_slice and v.element == view.element and v.name != view.name]
        if twins and self.dice.chance(50):
            twin = self.dice.pick(twins)
            new = replace(new, mutable=view.mutable and twin.mutable, uniform=False)
            sign, inner = "&mut " if new.mutable else "&", inner.lending(twin)
            choice = f"{{ {sign}{view.name}{part} }} else {{ {sign}{twin.name}[..] }}"
            lines.append(f"let {name} = if {self.condition(scope, False)} {choice};")
        else:
            lines.append(f"let {name} = {'&mut ' if view.mutable else '&'}{view.name}{part};")
        return nest("", lines + self.block(inner.seeing(new)))

    def read(self, scope: Scope) -> Lines:
        word = self.word(scope)
        floats = f"sum = sum * 0.75 + make::<f32>({word});"
        return [self.dice.weighted((5, f"acc = acc * 31 + {word};"), (2, f"acc += {word};"), (1, floats))]

    def target(self, scope: Scope) -> View:
        return self.dice.pick([view for view in scope.views if view.mutable])

    def write(self, scope: Scope) -> Lines:
        view, index = self.target(scope), self.name("at")
        place = f"{view.name}[{index}]"
        twin = self.dice.pick([v for v in scope.views if v.element == view.element])
        store = self.dice.weighted(
            (4, f"{place} = make(acc + {self.word(scope)});"),
            (2, f"{place} = make({place}.word() + {self.word(scope)});"),
            (3, f"{place} = {self.place(scope, twin)};"),
            (view.is_slice * 1, f"put(&mut {view.name}[..], {index}, make(acc));"),
            (view.is_slice * 1, f"if let Some(v) = {view.name}.get_mut({index}) {{ *v = make(acc); }}"),
        )
        return [f"let {index} = {view.place.format(self.index(scope))};", store]

    def run(self, scope: Scope) -> Lines:
        """Accesses to neighbours, which may become one, with other things between them."""
        dice, base = self.dice, Number(self.name("at"), self.index_type())
        view, count = self.view(scope), dice.pick((2, 3, 4, 4, 4, 5, 8, 16))
        offsets = list(range(count))
        offsets = dice.weighted((5, offsets), (1, offsets[::-1]), (2, dice.some(offsets, max(2, count - 1))))
        start = self.affine(scope, base.type) + dice.pick(("", f" * {count}"))
        if self.plain and dice.chance(60):
            start = f"{self.counter(scope, base.type)} * {dice.pick((4, 8, 16))}"
        if self.reaches_far and view.name in ("a", "b"):
            start += f" + {self.scalar('lo', base.type)}"
        lines, source = [f"let {base.text} = {start};"], self.view(scope)
        kind = dice.pick(("load", "store", "copy", "update")) if view.mutable else "load"
        type = dice.pick((base.type, "usize"))
        forms = (
            "{0} - {1}",
            "{0} + {1} - 1",
            "{0} + {1} * {2}",
            "{0} + {1} / 2 * {2} + {1} % 2",
            "{0} + {1} * 2",
        )
        form = dice.pick(forms) if dice.chance(15 if self.plain else 35) else "{0} + {1}"
        row = self.scalar("n m s", type)
        for k in offsets:
            index = cast(Number(f"({form.format(cast(base, type), k, row)})", type), "usize")
            place, other = (f"{v.name}[{v.place.format(index)}]" for v in (view, source))
            value = {"store": f"acc + {k}", "copy": f"{other}.word()", "update": f"{place}.word() * 3"}.get(
                kind
            )
            lines.append(f"{place} = make({value});" if value else f"acc = acc * 31 + {place}.word();")
            if dice.chance(6):
                writes = any(v.mutable for v in scope.views)
                lines += dice.pick((self.write if writes else self.read, self.leave, self.atomic))(scope)
        return lines

    def bulk(self, scope: Scope) -> Lines:
        view = self.target(scope)
        if not view.is_slice or view.element == "()":
            return self.write(scope)
        start, other, count = self.name("start"), self.name("other"), self.name("count")
        part = f"{view.name}[{start}..][..{count}]"
        twins = [v.name for v in scope.lending(view).views if v.is_slice and v.element == view.element]
        calls = [f"{part}.copy_from_slice(&{twin}[{other}..][..{count}]);" for twin in twins] * 2
        calls += [f"{part}.fill(make(acc));", f"{part}.reverse();", f"{view.name}.swap({start}, {other});"]
        calls.append(f"{view.name}.copy_within({other}..{other} + {count}, {start});")
        limits = f"{self.index(scope)}, {self.index(scope)}, {self.bound(scope, 'usize', False)}"
        return [f"let ({start}, {other}, {count}) = ({limits});", self.dice.pick(calls)]

    def atomic(self, scope: Scope) -> Lines:
        call = f"counts[{self.index(scope)}].fetch_add(acc as u32 | 1, Relaxed)"
        return [f"acc += {call} as u64;" if self.alone else f"{call};"]

    def guarded(self, scope: Scope) -> Lines:
        """An access under a test of its index, which may be off by one or in too narrow a type."""
        view, index = self.view(scope, sliced=True), self.name("at")
        test = self.dice.weighted(
            (4, f"{index} < {view.name}.len()"),
            (1, f"{index} <= {view.name}.len()"),
            (1, f"{index} + 1 < {view.name}.len()"),
            (1, f"({index} as u32) < {view.name}.len() as u32"),
            (1, f"({index} as i32) < {view.name}.len() as i32"),
        )
        offset = self.dice.pick(("", "", " - 1", " - 2"))
        access = f"acc = acc * 31 + {view.name}[{index}].word();"
        return [f"let {index} = {self.index(scope, view=view)}{offset};", f"if {test} {{ {access} }}"]

    def leave(self, scope: Scope) -> Lines:
        exits = [f"{word} {label};" for label in scope.labels for word in ("break", "break", "continue")]
        exits += ["return;"] * self.may_return
        if not exits or self.dice.chance(8):
            return [f'assert!({self.affine(scope, "usize")} != 37, "at {{}}", acc);']
        return [f"if {self.condition(scope, scope.together)} {{ {self.dice.pick(exits)} }}"]

    def shuffle(self, scope: Scope) -> Lines:
        name = self.dice.pick(("shuffle", "shuffle_xor", "shuffle_up", "shuffle_down", "ballot"))
        arguments = f"acc as u32, {self.affine(scope, 'u32', uniform=True)}"
        arguments = self.condition(scope, False) if name == "ballot" else arguments
        return [f"let got = warp::{name}({arguments});", "acc = acc * 31 + got as u64;"]

    def exchange(self, scope: Scope) -> Lines:
        """Each thread writes an element, which the others of its block may then read."""
        if self.dice.chance(60):
            place = self.dice.pick(("{}", f"({{}}) % {SHARED_LENGTH}"))
            own, view = "SHARED[tid]", View("SHARED", self.shared, False, False, place, False)
        else:
            own, view = "board[me]", View("board", self.shared, False, False, "me - tid + ({}) % 32", False)
        inner = scope.seeing(view).inside()
        barrier = "thread::sync_threads();"
        lines = [f"acc += {self.word(scope)};", barrier, f"{own} = make(acc);", barrier]
        lines.append(f"acc = acc * 31 + {self.place(scope, view)}.word();")
        return lines + self.block(inner) if self.budget > 0 else lines

"""Compares the emulator with a GPU over many instruction forms and operands. See docs/emulator-sweep.md."""

import argparse
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import execution
import float_forms
import integer_forms
import kernels
import numpy as np
import recording
from driver import GPU_LIBRARY
from execution import Results
from forms import EXACT, Form
from operands import Bits

HERE = Path(__file__).resolve().parent
EXAMPLES_SHOWN = 3


def chosen_forms(pattern: str) -> list[Form]:
    forms = [*integer_forms.forms(), *float_forms.forms()]
    if repeated := [name for name, count in Counter(form.name for form in forms).items() if count > 1]:
        raise ValueError(f"forms share a name: {', '.join(repeated)}")
    if chosen := [form for form in forms if re.search(pattern, form.name)]:
        return chosen
    raise ValueError(f"no form matches {pattern}")


def report(problems: dict[str, str | None]) -> int:
    failures = {name: problem for name, problem in problems.items() if problem}
    for name, problem in failures.items():
        print(f"FAIL {name}: {problem}")
    print(f"{len(problems) - len(failures)} passed, {len(failures)} failed")
    return 1 if failures or not problems else 0


def _row(columns: Sequence[Bits], case: int) -> str:
    return ", ".join(hex(int(column[case])) for column in columns)


def difference(form: Form, gpu: Results, emulator: Results) -> str | None:
    for side, results in (("the GPU", gpu), ("the emulator", emulator)):
        if form.name in results.errors:
            return f"no result from {side}: {results.errors[form.name]}"
    operands, wanted, got, judged = form.columns(), gpu.columns(form), emulator.columns(form), form.judged()
    if not judged.any():
        return "every case is unspecified"
    agrees = [
        (first == second) | form.rule.agrees(type_, first, second, operands)
        for type_, first, second in zip(form.results, wanted, got, strict=True)
    ]
    wrong = np.flatnonzero(judged & ~np.all(agrees, axis=0))
    if len(wrong) == 0:
        return None
    return f"{len(wrong)} of {judged.sum()} cases are not {form.rule.statement}" + "".join(
        f"\n    ({_row(operands, case)}): GPU {_row(wanted, case)}; emulator {_row(got, case)}"
        for case in wrong[:EXAMPLES_SHOWN]
    )


def gpu_results(forms: list[Form], options: argparse.Namespace) -> Results:
    if options.recorded:
        return recording.load(options.recorded, forms)
    return execution.run(options.gpu, forms, options.jobs)


def emulator_results(forms: list[Form], options: argparse.Namespace) -> Results:
    return execution.run(str(options.emulator.resolve()), forms, options.jobs)


def compare(forms: list[Form], options: argparse.Namespace) -> int:
    if options.unspecified:
        forms = [replace(form, unspecified=None) for form in forms]
    emulator, gpu = emulator_results(forms, options), gpu_results(forms, options)
    print(f"{emulator.device} against {gpu.device}" + (", as recorded" if options.recorded else ""))
    for kind, exact in (("exact", True), ("bounded", False)):
        judged = [form.judged() for form in forms if (form.rule is EXACT) == exact]
        cases, left_out = sum(flags.sum() for flags in judged), sum((~flags).sum() for flags in judged)
        print(f"{len(judged)} {kind} forms: {cases} cases, and {left_out} unspecified ones left out")
    return report({form.name: difference(form, gpu, emulator) for form in forms})


def record(forms: list[Form], options: argparse.Namespace) -> int:
    results = execution.run(options.gpu, forms, options.jobs)
    print(f"{results.device}: {recording.save(options.file, forms, results)} bytes in {options.file}")
    return report({form.name: results.errors.get(form.name) for form in forms})


def digest(forms: list[Form], options: argparse.Namespace) -> int:
    forms = [form for form in forms if form.rule is EXACT]
    results = gpu_results(forms, options)
    if not results.errors:
        digests = {form.name: recording.digest(form, results) for form in forms}
        recording.save_digests(options.digests, results.device, digests)
    return report({form.name: results.errors.get(form.name) for form in forms})


def check(forms: list[Form], options: argparse.Namespace) -> int:
    forms = [form for form in forms if form.rule is EXACT]
    device, digests = recording.load_digests(options.digests)
    results = emulator_results(forms, options)

    def problem(form: Form) -> str | None:
        if form.name not in digests:
            return "it has no digest; run `digest` with a GPU"
        if form.name in results.errors:
            return results.errors[form.name]
        same = recording.digest(form, results) == digests[form.name]
        return None if same else "the results differ from the GPU's, or the form has changed"

    print(f"{results.device} against digests from {device}")
    return report({form.name: problem(form) for form in forms})


def assemble(forms: list[Form], options: argparse.Namespace) -> int:
    def problems(batch: Sequence[Form]) -> dict[str, str | None]:
        command = [options.ptxas, "-arch=sm_90", "-o", os.devnull, "-"]
        done = subprocess.run(
            command, input=kernels.module(batch), text=True, capture_output=True, check=False
        )
        if done.returncode != 0 and len(batch) > 1:
            return problems(batch[: len(batch) // 2]) | problems(batch[len(batch) // 2 :])
        message = done.stderr.partition("\n")[0] or f"status {done.returncode}"
        return {form.name: message if done.returncode != 0 else None for form in batch}

    with ThreadPoolExecutor(options.jobs) as pool:
        found = pool.map(
            problems, [forms[batch.start : batch.stop] for batch in execution.batches(len(forms))]
        )
    return report({name: problem for part in found for name, problem in part.items()})


def show(forms: list[Form], _options: argparse.Namespace) -> int:
    for form in forms:
        exception = f", unless {form.unspecified.statement}" if form.unspecified else ""
        print(f"{form.name}: {form.judged().sum()} cases, {form.rule.statement}{exception}")
    return 0


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(description=__doc__)
    commands = main.add_subparsers(required=True, metavar="COMMAND")
    sub = {}
    for name, action, text in (
        ("compare", compare, "compare the emulator with the GPU, or with a recording"),
        ("record", record, "keep the GPU's results in a file"),
        ("digest", digest, "write digests of the GPU's results for the exact forms"),
        ("check", check, "hold the emulator to those digests"),
        ("assemble", assemble, "ask ptxas whether each form is legal"),
        ("list", show, "print each form with its rule"),
    ):
        sub[name] = commands.add_parser(name, help=text, description=text)
        sub[name].set_defaults(action=action)
        sub[name].add_argument("--only", default="", metavar="REGEX", help="the forms whose names match")
        jobs = min(8, len(os.sched_getaffinity(0)))
        sub[name].add_argument("--jobs", type=int, default=jobs, help="how many processes run at once")
    for name in ("compare", "record", "digest"):
        sub[name].add_argument("--gpu", default=GPU_LIBRARY, metavar="LIBRARY", help="the GPU's driver")
    for name in ("compare", "digest"):
        sub[name].add_argument("--recorded", type=Path, metavar="FILE", help="use this instead of a GPU")
    for name in ("compare", "check"):
        built = HERE.parents[1] / "build/lib/liboxide-emulator.so"
        sub[name].add_argument("--emulator", type=Path, default=built, metavar="LIBRARY")
    for name in ("digest", "check"):
        sub[name].add_argument("--digests", type=Path, default=HERE / "digests.json", metavar="FILE")
    sub["compare"].add_argument("--unspecified", action="store_true", help="judge unspecified cases too")
    sub["record"].add_argument("file", type=Path)
    sub["assemble"].add_argument("--ptxas", default="ptxas", metavar="PROGRAM")
    return main


def main() -> int:
    options = parser().parse_args()
    try:
        return int(options.action(chosen_forms(options.only), options))
    except (OSError, ValueError, re.error) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())

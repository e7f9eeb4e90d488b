#!/usr/bin/env python3
"""Builds PyTorch operators with nvcc, runs them on a GPU, and says how each fault showed.

A case is a .cu file with a `bool verify()` under `#ifdef VERIFY`. If it has an `// expect:` mark it
is faulty, and -DFIXED gives its correct twin. The exit status is 1 if a case does not build, or if
a twin or a correct case does not verify.
"""

import argparse
import importlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HARNESS = Path(__file__).resolve().parent / "data" / "harness"
VERIFIED = "verified"

# What torch.utils.cpp_extension gives nvcc, so that a case compiles as an extension would.
EXTENSION_FLAGS = [
    "-std=c++17",
    "--expt-relaxed-constexpr",
    "-D__CUDA_NO_HALF_OPERATORS__",
    "-D__CUDA_NO_HALF_CONVERSIONS__",
    "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
    "-D__CUDA_NO_HALF2_OPERATORS__",
]


class BuildError(Exception):
    """Holds the compiler's output."""


@dataclass(frozen=True)
class Machine:
    description: str
    gpus: int
    compile_flags: list[str]
    link_flags: list[str]


@dataclass(frozen=True)
class Case:
    path: Path
    source: str

    @property
    def faulty(self) -> bool:
        return "// expect: " in self.source

    @property
    def needs_two_gpus(self) -> bool:
        return "// expect: cuda-device-guard" in self.source

    def programs(self) -> list[list[str]]:
        """The variants that each program holds."""
        if not self.faulty:
            return [["fixed"]]
        # One process cannot register the same operator twice.
        if "TORCH_LIBRARY" in self.source:
            return [["fixed"], ["faulty"]]
        # Parsing PyTorch's headers is most of a build, so the variants share it.
        return [["fixed", "faulty"]]

    def unit(self, variants: list[str]) -> str:
        """A translation unit with each variant in a namespace of its own."""
        # The headers go first, so that their include guards keep them out of the namespaces.
        lines = ["#define VERIFY", *re.findall(r"^#include .*", self.source, re.MULTILINE)]
        for variant in variants:
            lines += [
                "#define FIXED" if variant == "fixed" else "#undef FIXED",
                f"namespace {variant}_variant {{",
                f'#include "{self.path}"',
                "}",
            ]
        first, last = (f"{variant}_variant::verify()" for variant in (variants[0], variants[-1]))
        lines.append(f"bool verifyVariant(bool fixed) {{ return fixed ? {first} : {last}; }}")
        return "\n".join(lines) + "\n"


def inspect_machine() -> Machine:
    # These are imported here so that --help works without PyTorch.
    import sysconfig

    # Only the machine with the GPU has PyTorch, so a type checker must not look for it.
    torch = importlib.import_module("torch")

    if not torch.cuda.is_available() or not shutil.which("nvcc"):
        sys.exit("run_operators.py needs a GPU, nvcc, and PyTorch with CUDA")
    root = Path(torch.__path__[0])
    major, minor = torch.cuda.get_device_capability()
    gpus = torch.cuda.device_count()
    includes = [
        root / "include",
        root / "include/torch/csrc/api/include",
        Path(sysconfig.get_path("include")),
        # ATen includes cuBLAS and cuSPARSE, which a small toolkit lacks and pip's packages have.
        *root.parent.glob("nvidia/*/include"),
    ]
    compile_flags = [
        *EXTENSION_FLAGS,
        f"-gencode=arch=compute_{major}{minor},code=sm_{major}{minor}",
        "-Xcompiler=-ffunction-sections,-fdata-sections",
        f"-I{HARNESS}",
        *(f"-isystem={folder}" for folder in includes),
    ]
    link_flags = [
        f"-L{root / 'lib'}",
        # <torch/extension.h> leaves unused functions that call Python, which is not linked.
        "-Xlinker=--gc-sections",
        # Nothing names a symbol of libtorch_cuda, but loading it registers the CUDA operators.
        f"-Xlinker=-rpath={root / 'lib'},--allow-shlib-undefined,--no-as-needed",
        *(f"-l{name}" for name in ("torch_cuda", "torch_cpu", "c10_cuda", "c10")),
    ]
    description = (
        f"PyTorch {torch.__version__}, CUDA {torch.version.cuda}, "
        f"{gpus} x {torch.cuda.get_device_name()}"
    )
    return Machine(description, gpus, compile_flags, link_flags)


def nvcc(output: Path, *arguments: str) -> Path:
    done = subprocess.run(["nvcc", "-o", str(output), *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        raise BuildError((done.stdout + done.stderr)[-3000:])
    return output


def run(program: Path, variant: str, limit: float) -> str:
    try:
        done = subprocess.run(
            [str(program), variant], capture_output=True, text=True, errors="replace", timeout=limit
        )
    except subprocess.TimeoutExpired:
        return "timed out"
    if done.returncode < 0:
        return f"crash: {signal.Signals(-done.returncode).name}"
    outcome = re.search(r"^outcome: (.*)", done.stdout, re.MULTILINE)
    return outcome[1] if outcome else f"crash: status {done.returncode}: {done.stderr.strip()}"


def build_and_run(
    case: Case, variants: list[str], machine: Machine, main: Future[Path], work: Path, limit: float
) -> dict[str, str]:
    folder = Path(tempfile.mkdtemp(dir=work))
    unit = folder / "unit.cu"
    unit.write_text(case.unit(variants))
    compiled = nvcc(folder / "unit.o", "-c", str(unit), *machine.compile_flags)
    program = nvcc(folder / "program", str(compiled), str(main.result()), *machine.link_flags)
    return {variant: run(program, variant, limit) for variant in variants}


def summary(case: Case, outcomes: dict[str, str], machine: Machine) -> str:
    fixed = VERIFIED if outcomes["fixed"] == VERIFIED else f"FAILED ({outcomes['fixed']})"
    if not case.faulty:
        return f"correct, {fixed}"
    shown = outcomes["faulty"]
    if shown == VERIFIED:
        shown = "did not show"
        if case.needs_two_gpus and machine.gpus < 2:
            shown += " (a missing device guard cannot show on one GPU)"
    return f"twin {fixed}; fault: {shown}"


def find_cases(places: list[Path]) -> list[Case]:
    paths = [
        path
        for place in places
        for path in (sorted(place.glob("*.cu")) if place.is_dir() else [place])
    ]
    return [Case(path.resolve(), path.read_text()) for path in paths]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="+", type=Path, help="folders of cases, or single cases")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="builds at a time")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each process")
    arguments = parser.parse_args()
    try:
        cases = find_cases(arguments.places)
    except OSError as error:
        parser.error(str(error))
    if not cases:
        parser.error("no cases found")

    machine = inspect_machine()
    print(machine.description, flush=True)
    width = max(len(case.path.stem) for case in cases)
    failures = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(arguments.jobs) as pool:
        work = Path(scratch)
        # This is queued first, so no job waits for it before it has started.
        shared = pool.submit(
            nvcc, work / "main.o", "-c", str(HARNESS / "main.cpp"), *machine.compile_flags
        )
        # The slowest builds start first, or they would leave the other cores idle at the end.
        jobs = {
            case: [
                pool.submit(build_and_run, case, variants, machine, shared, work, arguments.timeout)
                for variants in case.programs()
            ]
            for case in sorted(cases, key=lambda case: "<torch/extension.h>" not in case.source)
        }
        for case in cases:
            try:
                outcomes = {name: text for job in jobs[case] for name, text in job.result().items()}
            except BuildError as error:
                failures += 1
                print(f"{case.path.stem:{width}}  FAILED to build", flush=True)
                print(error, file=sys.stderr)
                continue
            failures += outcomes["fixed"] != VERIFIED
            print(f"{case.path.stem:{width}}  {summary(case, outcomes, machine)}", flush=True)
    print(f"{len(cases)} cases, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

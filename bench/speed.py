#!/usr/bin/env python3
"""Times cutidy against clang-tidy's analyzer, on the same files with the same flags and jobs.

The files are those below FOLDER that are CUDA, or that call its runtime or driver. FLAGS are read
at the top of TREE, in a copy.
"""

import argparse
import re
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import PROGRAM, Run, measure

CALLS_CUDA = re.compile(rb"\bcu(da)?[A-Z]\w+\s*\(")
# The analyzer can take far longer than this on a file with many template instances.
TIDY_SECONDS = 600


def uses_cuda(path: Path) -> bool:
    return path.suffix == ".cu" or (path.suffix in (".c", ".cc", ".cpp")
                                    and CALLS_CUDA.search(path.read_bytes()) is not None)


def tidy_command(file: str, options: argparse.Namespace) -> list[str]:
    toolkit = options.cuda_path
    flags = ["-w", "-isystem", f"{toolkit}/include", "-isystem", f"{toolkit}/include/cccl"]
    if not file.endswith(".c"):
        flags += ["-std=c++17"]
    if file.endswith(".cu"):
        flags += ["-xcuda", "--cuda-host-only", f"--cuda-path={toolkit}", "-nocudalib", "-fgpu-rdc"]
    return [options.clang_tidy, "--quiet", "--checks=-*,clang-analyzer-*", file, "--", *flags,
            *options.flags]


def figure(run: Run, pattern: str) -> int:
    found = re.search(pattern, run.err)
    if run.status not in (0, 1) or not found:
        sys.exit(f"cutidy failed:\n{run.err}")
    return int(found[1])


def compare(root: Path, options: argparse.Namespace) -> None:
    files = sorted(str(path.relative_to(root)) for path in (root / options.folder).rglob("*")
                   if uses_cuda(path))[::options.every]
    if not files:
        sys.exit(f"there is no CUDA in {options.tree / options.folder}")
    command = [str(options.tool.resolve()), f"-j{options.j}", f"--cuda-path={options.cuda_path}"]
    inputs = [*files, "--", *options.flags]

    def lint() -> tuple[Run, Run]:
        """A timed run, and one for its statistics, whose proofs of launches take time."""
        return (measure([*command, "--cache-dir=../timed", *inputs], root),
                measure([*command, "--cache-dir=../counted", "--stats", *inputs], root))

    ours = {"empty cache": lint(), "nothing changed": lint()}
    with open(root / files[len(files) // 2], "a") as edited:
        edited.write("\nint editedByTheBenchmark;\n")
    ours["one file changed"] = lint()
    if len({run.out for run, _ in ours.values()}) != 1:
        sys.exit("the findings depend on the cache")

    start = time.perf_counter()
    with ThreadPoolExecutor(options.j) as pool:
        theirs = list(pool.map(
            lambda file: measure(tidy_command(file, options), root, seconds=TIDY_SECONDS), files))
    wall = time.perf_counter() - start
    cpu = sum(run.cpu for run in theirs)
    rejected = sum("[clang-diagnostic-error]" in run.out for run in theirs)
    killed = sum(run.status < 0 for run in theirs)

    print(f"{len(files)} files and {options.j} jobs. clang-tidy stopped early at errors in "
          f"{rejected}, and was killed in {killed}, which counts in its favour.\n\n"
          "| Run | Files parsed | Wall | Faster by | Processor | Largest worker | Main process |\n"
          "|---|---|---|---|---|---|---|\n"
          f"| clang-tidy | {len(files)} | {wall:.0f} s | | {cpu:.0f} s "
          f"| {max(run.megabytes for run in theirs):.0f} MB | |")
    for name, (run, counted) in ours.items():
        parsed, worker, own = (figure(counted, rf"(\d+) {words}") for words in
                               ("parsed", "MB in the largest worker", "MB in the main process"))
        print(f"| {name} | {parsed} | {run.wall:.1f} s | {wall / run.wall:.1f}x | {run.cpu:.1f} s "
              f"| {worker} MB | {own} MB |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, metavar="TREE")
    parser.add_argument("folder", metavar="FOLDER")
    parser.add_argument("flags", nargs="*", metavar="-- FLAGS")
    parser.add_argument("--tool", type=Path, default=PROGRAM)
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    parser.add_argument("--cuda-path", default="/usr/local/cuda")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    parser.add_argument("-j", type=int, default=2)
    options = parser.parse_args()
    for program in (options.clang_tidy, str(options.tool.resolve())):
        if not shutil.which(program):
            parser.error(f"cannot find {program}")
    if not (options.tree / options.folder).is_dir():
        parser.error(f"{options.tree / options.folder} is no folder")

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / "tree"
        shutil.copytree(options.tree, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        compare(root, options)
    return 0


if __name__ == "__main__":
    sys.exit(main())

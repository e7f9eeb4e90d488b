#!/usr/bin/env python3
"""How time and memory grow when code gets ten times as large, in five ways.

Each program ends in one fault, so that giving up early cannot pass for speed.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import PROGRAM, Run, measure

Tree = dict[str, str]

KERNEL = "__global__ void scale(float *data, int n) { data[threadIdx.x % n] *= 2; }\n"
ALLOCATE = "  float *device;\n  cudaMalloc(&device, n * sizeof(float));\n"
FAULT = "  host[0] = device[0];\n  cudaFree(device);\n"


def files(count: int) -> Tree:
    tree = {"common.cuh": "#pragma once\n#include <vector>\nfloat *upload(const float *, int);\n",
            "main.cu": '#include "common.cuh"\nfloat *upload(const float *host, int n) {\n'
                       f"{ALLOCATE}"
                       "  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);\n"
                       "  return device;\n}\n"
                       "void last(float *host, int n) {\n  float *device = upload(host, n);\n"
                       f"{FAULT}}}\n"}
    for index in range(count - 1):
        tree[f"part{index // 50}/stage{index}.cu"] = (
            f'#include "common.cuh"\nstatic {KERNEL}'
            f"void stage{index}(float *host, int n) {{\n  float *device = upload(host, n);\n"
            "  scale<<<1, 64>>>(device, n);\n"
            "  cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost);\n"
            "  cudaFree(device);\n}\n")
    return tree


def lines(count: int) -> Tree:
    body = "".join(
        f"  float *buffer{index};\n  const int n{index} = n + {index};\n"
        f"  cudaMalloc(&buffer{index}, n{index} * sizeof(float));\n"
        f"  cudaMemcpy(buffer{index}, host, n * sizeof(float), cudaMemcpyHostToDevice);\n"
        f"  if (options[{index}] > 0)\n    scale<<<1, 64>>>(buffer{index}, n{index});\n"
        f"  cudaMemcpy(host, buffer{index}, n * sizeof(float), cudaMemcpyDeviceToHost);\n"
        "  for (int i = 0; i < n; ++i)\n    total += host[i];\n"
        f"  cudaFree(buffer{index});\n" for index in range(count // 10))
    return {"long.cu": f"{KERNEL}float run(float *host, int n, const int *options) {{\n"
                       f"{ALLOCATE}  float total = 0;\n{body}{FAULT}  return total;\n}}\n"}


def branches(count: int) -> Tree:
    body = "".join(
        f"  if (options[{index}] > 0) {{\n    used += {index};\n"
        "    cudaMemset(device, 0, n * sizeof(float));\n  } else {\n"
        "    scale<<<1, 64>>>(device, used);\n  }\n" for index in range(count))
    return {"branches.cu": f"{KERNEL}void run(float *host, int n, const int *options) {{\n"
                           f"{ALLOCATE}  int used = 1;\n{body}{FAULT}}}\n"}


def chain(depth: int) -> Tree:
    text = f"void step0(float *host, float *device, int n) {{\n{FAULT}}}\n"
    for index in range(1, depth):
        text += (f"void step{index}(float *host, float *device, int n) {{\n"
                 "  cudaMemset(device, 0, n * sizeof(float));\n"
                 f"  step{index - 1}(host, device, n);\n}}\n")
    return {"chain.cu": f"{text}void run(float *host, int n) {{\n{ALLOCATE}"
                        f"  step{depth - 1}(host, device, n);\n}}\n"}


def recursion(count: int) -> Tree:
    text = "".join(f"void turn{index}(float *device, int n);\n" for index in range(count))
    for index in range(count):
        text += (f"void turn{index}(float *device, int n) {{\n  if (n < 2)\n    return;\n"
                 "  cudaMemset(device, 0, n * sizeof(float));\n"
                 f"  turn{index}(device, n / 2);\n"
                 f"  turn{(index + 1) % count}(device, n - 1);\n"
                 f"  turn{(index + 7) % count}(device, n - 2);\n}}\n")
    return {"recursion.cu": f"{text}void run(float *host, int n) {{\n{ALLOCATE}"
                            f"  turn0(device, n);\n{FAULT}}}\n"}


SHAPES: dict[str, tuple[Callable[[int], Tree], int]] = {
    "files": (files, 2_000),
    "lines": (lines, 20_000),
    "branches": (branches, 200),
    "chain": (chain, 500),
    "recursion": (recursion, 500),
}


def lint(tree: Tree, options: argparse.Namespace) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name, text in tree.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_text(text)
        return measure([str(options.tool.resolve()), f"-j{options.j}", "--cache-dir=.cache"], root,
                       gigabytes=options.gigabytes, seconds=options.seconds)


def outcome(run: Run) -> str:
    found = "fault found" if "[cuda-host-deref]" in run.out else "FAULT MISSED"
    said = [line.removeprefix("cutidy: ").rstrip(":") for line in run.err.splitlines()
            if "in part" in line or "error" in line]
    return "; ".join([found, *said] if run.status in (0, 1) else [f"status {run.status}", *said])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--tool", type=Path, default=PROGRAM)
    parser.add_argument("-j", type=int, default=2)
    parser.add_argument("--times", type=int, default=1, help="multiply the sizes, to meet limits")
    parser.add_argument("--gigabytes", type=int, default=4, help="cap on each process's memory")
    parser.add_argument("--seconds", type=int, default=120, help="cap on its processor time")
    options = parser.parse_args()
    if unknown := set(options.shapes) - set(SHAPES):
        parser.error(f"no such shape: {', '.join(unknown)}")

    print("| Shape | Size | Processor time | Peak memory | Outcome |\n|---|---|---|---|---|")
    for name in options.shapes or SHAPES:
        make, size = SHAPES[name]
        size *= options.times
        small, large = lint(make(size // 10), options), lint(make(size), options)
        print(f"| {name} | {size // 10:,} → {size:,} | {small.cpu:.1f} → {large.cpu:.1f} s "
              f"| {small.megabytes:.0f} → {large.megabytes:.0f} MB | {outcome(large)} |",
              flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())

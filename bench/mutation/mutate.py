#!/usr/bin/env python3
"""Plants faults in copies of source trees, and counts how many of them cutidy finds."""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from fixes import RESTORED, UNJUDGED, Compiler, apply_changes
from launch_mutants import LAUNCH_KINDS, find_launch_mutants
from launch_trial import LABELS, found_in_reach, key_of, labelled_wrong, pack, sample
from mutants import KINDS, Mutant, apply, find_mutants
from source_text import Source, read_sources
from trial import Finding, draw, found_in, read_findings


@dataclass(frozen=True)
class Result:
    tree: str
    mutant: Mutant
    found: bool
    text: str  # Of the mutant's lines.
    fix: str  # What came of its fix; empty if it got none.
    at_default: bool = True  # Whether it is a fault at the program's default sizes.


@dataclass(frozen=True)
class Copy:
    """A tree's copy, which stays at one path so that the cache serves every run."""

    root: Path
    sources: dict[str, Source]
    command: list[str]

    def lint(self, planted: list[Mutant], cache: Path) -> list[Finding]:
        paths = {mutant.path for mutant in planted}
        try:
            for path in paths:
                edits = [edit for mutant in planted if mutant.path == path for edit in mutant.edits]
                self._write(path, apply(self.sources[path].text, edits))
            run = subprocess.run([*self.command, "--format=json", f"--cache-dir={cache}"],
                                 cwd=self.root, capture_output=True, errors="replace", check=False)
        finally:
            for path in paths:
                self._write(path, self.sources[path].text)
        if run.returncode not in (0, 1):
            sys.exit(f"cutidy gave status {run.returncode} in {self.root}:\n{run.stderr}")
        return read_findings(run.stdout)

    def _write(self, path: str, text: str) -> None:
        (self.root / path).unlink()  # It may be read-only.
        (self.root / path).write_bytes(text.encode("latin-1"))


def copy_tree(tree: Path, work: Path, command: list[str]) -> Copy:
    root = work / "trees" / tree.name
    if root.is_relative_to(tree) or tree.is_relative_to(root):
        sys.exit(f"the copy, {root}, would overlap {tree}; choose another --work")
    shutil.rmtree(root, ignore_errors=True)
    # A compile database would name the original's files.
    shutil.copytree(tree, root, symlinks=True,
                    ignore=shutil.ignore_patterns(".git", "compile_commands.json"))
    (root / ".git").mkdir()  # Marks the project's top.
    return Copy(root, {source.path: source for source in read_sources(root)}, command)


def mutated_lines(source: Source, mutant: Mutant) -> str:
    lines = apply(source.text, list(mutant.edits)).split("\n")
    text = " ".join(" ".join(lines[mutant.lines.start - 1:mutant.lines.stop - 1]).split())
    condition = source.condition_at(mutant.edits[0].span.start)
    return f"{text} (under {condition})" if condition else text


def branch_cache(cache: Path, branch: Path) -> Path:
    """Links a cache's entries into another, where a mutant's do not displace the original's."""
    for entry in filter(Path.is_file, cache.rglob("*")):
        link = branch / entry.relative_to(cache)
        link.parent.mkdir(parents=True, exist_ok=True)
        if not link.exists():
            link.hardlink_to(entry)
    return branch


def judge_fixes(copy: Copy, compiler: Compiler | None, run: list[Mutant],
                found: dict[Mutant, list[Finding]]) -> dict[Mutant, str]:
    """Tries each fix with only its own mutant planted."""
    verdicts: dict[Mutant, str] = {}
    for mutant, findings in found.items():
        changes = [change for finding in findings for change in finding.fix]
        if not changes:
            continue
        original = copy.sources[mutant.path].text
        planted = [edit for other in run if other.path == mutant.path for edit in other.edits]
        if any(change.path != mutant.path for change in changes):
            verdicts[mutant] = "it edits another file"
            continue
        # Mutants keep every line's number and share no line, so lines can be taken from each text.
        mutated = apply(original, planted)
        own = set(mutant.lines).union(*(range(each.line, each.end_line + 1) for each in changes))
        lines = zip(original.split("\n"), apply_changes(mutated, changes).split("\n"))
        fixed = "\n".join(new if number in own else old
                          for number, (old, new) in enumerate(lines, start=1))
        verdicts[mutant] = compiler.judge(mutant.path, original, fixed) if compiler else "offered"
    return verdicts


def measure(copy: Copy, compiler: Compiler | None, caches: Path, seed: int, per_kind: int,
            most_runs: int) -> list[Result]:
    name = copy.root.name
    mutants = find_mutants(list(copy.sources.values()))
    programs = {path for path in {mutant.path for mutant in mutants}
                if re.search(r"\bmain\s*\(", copy.sources[path].code)}
    runs = draw(mutants, programs, seed, per_kind, most_runs)
    print(f"{name}: planting {sum(map(len, runs))} of {len(mutants)} mutants in {len(runs)} runs",
          file=sys.stderr)
    before = copy.lint([], caches / "original") if runs else []
    results: list[Result] = []
    for number, run in enumerate(runs):
        cache = branch_cache(caches / "original", caches / f"seed-{seed}-run-{number}")
        found = found_in(run, copy.lint(run, cache), before)
        fixes = judge_fixes(copy, compiler, run, found)
        results += [Result(name, mutant, mutant in found,
                           mutated_lines(copy.sources[mutant.path], mutant), fixes.get(mutant, ""))
                    for mutant in run]
    return results


def measure_launches(copy: Copy, caches: Path, labels: Path) -> list[Result]:
    name = copy.root.name
    try:
        wrong = labelled_wrong(labels, name, find_launch_mutants(list(copy.sources.values())))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    runs = pack(list(wrong))
    print(f"{name}: planting {len(wrong)} mutants in {len(runs)} runs", file=sys.stderr)
    before = copy.lint([], caches / "original")
    results: list[Result] = []
    for number, run in enumerate(runs):
        cache = branch_cache(caches / "original", caches / f"launches-run-{number}")
        found = found_in_reach(run, copy.lint(list(run), cache), before)
        for mutant in run:
            text = mutated_lines(copy.sources[mutant.path], mutant)
            label = wrong[mutant]
            results.append(Result(name, mutant, mutant in found,
                                  f"{text}\n    {label.sizes} sizes: {label.reason}", "",
                                  at_default=label.sizes == "default"))
    return results


def print_sample(tree: Path, seed: int, per_kind: int) -> None:
    sources = {source.path: source for source in read_sources(tree)}
    for mutant in sample(find_launch_mutants(list(sources.values())), seed, per_kind):
        print(tree.name, *key_of(mutant), mutated_lines(sources[mutant.path], mutant), sep="\t")


def report_launches(results: list[Result], trees: list[str]) -> None:
    report(results, trees, LAUNCH_KINDS, with_fixes=False)
    for at_default, words in (True, "at the default sizes"), (False, "only for another input"):
        chosen = [result.found for result in results if result.at_default == at_default]
        print(f"Wrong {words}: {sum(chosen)}/{len(chosen)}")


def report(results: list[Result], trees: list[str], kinds: Iterable[str], with_fixes: bool) -> None:
    for result in sorted(results, key=lambda r: (r.tree, r.mutant.path, r.mutant.lines.start)):
        place = f"{result.tree}/{result.mutant.path}:{result.mutant.lines.start}"
        if not result.found:
            print(f"{place}: missed {result.mutant.kind}: {result.text}")
        elif result.fix not in ("", "offered", RESTORED, UNJUDGED):
            print(f"{place}: wrong fix for {result.mutant.kind}, since {result.fix}: {result.text}")

    def score(tree: str, kind: str) -> str:
        chosen = [result.found for result in results
                  if tree in ("all", result.tree) and kind in ("all", result.mutant.kind)]
        share = f" ({sum(chosen) / len(chosen):.0%})" if chosen and "all" in (tree, kind) else ""
        return f"{sum(chosen)}/{len(chosen)}{share}" if chosen else "-"

    columns = [*trees, "all"]
    headings = ["Kind", *columns, *(["With a fix"] if with_fixes else [])]
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for kind in [*kinds, "all"]:
        fixed = sum(bool(result.fix) for result in results if kind in ("all", result.mutant.kind))
        cells = [kind, *(score(tree, kind) for tree in columns), str(fixed)]
        print(f"| {' | '.join(cells[:len(headings)])} |")
    print()
    for verdict, count in Counter(result.fix for result in results if result.fix).most_common():
        print(f"{count} fixes: {verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", metavar="TREE", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--per-kind", type=int, default=30, metavar="N",
                        help="the most mutants of one kind in one tree (default: 30)")
    parser.add_argument("--runs", type=int, default=6, metavar="N",
                        help="the most runs with mutants for one tree (default: 6)")
    parser.add_argument("--tool", type=Path,
                        default=Path(__file__).resolve().parents[2] / "build/bin/cutidy")
    parser.add_argument("--work", type=Path, metavar="FOLDER",
                        help="keeps the copies and the caches for the next time")
    parser.add_argument("--compile", action="append", default=[], metavar="NAME=FLAGS",
                        help="judges the fixes in the tree of that name, by nvcc with these flags")
    launches = parser.add_mutually_exclusive_group()
    launches.add_argument("--launches", action="store_true",
                          help="plants the launch faults that are labelled wrong, and no others")
    launches.add_argument("--sample-launches", action="store_true",
                          help="lists a sample of launch faults to label, and lints nothing")
    parser.add_argument("--labels", type=Path, default=LABELS, metavar="FILE",
                        help=f"for --launches (default: {LABELS.name})")
    parser.add_argument("-j", type=int, metavar="N", help="passed to cutidy")
    options = parser.parse_args()
    trees = [tree.resolve() for tree in options.trees]
    for tree in trees:
        if not tree.is_dir():
            parser.error(f"{tree} is not a folder")
    if len({tree.name for tree in trees}) < len(trees):
        parser.error("two trees have the same name")
    flags = dict(each.partition("=")[::2] for each in options.compile)
    for name in flags.keys() - {tree.name for tree in trees}:
        parser.error(f"--compile: no tree is named {name}")
    if options.sample_launches:
        for tree in trees:
            print_sample(tree, options.seed, options.per_kind)
        return
    if not options.tool.is_file():
        parser.error(f"{options.tool} does not exist; build it, or give --tool")

    with tempfile.TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)).resolve()
        command = [str(options.tool.resolve())]
        command += ["-j", str(options.j)] if options.j else []
        results: list[Result] = []
        for tree in trees:
            copy = copy_tree(tree, work, command)
            caches = work / "caches" / tree.name
            if options.launches:
                results += measure_launches(copy, caches, options.labels)
                continue
            compiler = (Compiler(copy.root, shlex.split(flags[tree.name]))
                        if tree.name in flags else None)
            results += measure(copy, compiler, caches, options.seed, options.per_kind, options.runs)
    if options.launches:
        report_launches(results, [tree.name for tree in trees])
    else:
        report(results, [tree.name for tree in trees], KINDS, with_fixes=True)


if __name__ == "__main__":
    main()

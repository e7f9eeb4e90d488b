"""Picks launch mutants by their labels, packs them into runs, and tells which a run found."""

import csv
import random
from dataclasses import dataclass
from pathlib import Path

from launch_mutants import LAUNCH_KINDS, LaunchMutant
from trial import Finding

LABELS = Path(__file__).with_name("launch_labels.tsv")

Key = tuple[str, int, int, str]  # File, line, column and kind.


@dataclass(frozen=True)
class Label:
    tree: str
    key: Key
    label: str
    sizes: str  # Those at which it is wrong.
    reason: str


def key_of(mutant: LaunchMutant) -> Key:
    return mutant.path, mutant.lines.start, mutant.column, mutant.kind


def sample(mutants: list[LaunchMutant], seed: int, per_kind: int) -> list[LaunchMutant]:
    """Each kind has its own draw, and a larger sample holds the smaller."""
    chosen: list[LaunchMutant] = []
    for kind in LAUNCH_KINDS:
        of_kind = [mutant for mutant in mutants if mutant.kind == kind]
        random.Random(f"{seed} {kind}").shuffle(of_kind)
        chosen += sorted(of_kind[:per_kind], key=key_of)
    return chosen


def read_labels(path: Path) -> list[Label]:
    labels: list[Label] = []
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        next(rows, None)
        for row in rows:
            match row:
                case [tree, name, line, column, kind, label, sizes, reason] if (
                        line.isdecimal() and column.isdecimal() and (label, sizes) in (
                            ("wrong", "default"), ("wrong", "other"), ("harmless", "-"))):
                    labels.append(Label(tree, (name, int(line), int(column), kind), label, sizes,
                                        reason))
                case _:
                    raise ValueError(f"{path}:{rows.line_num}: this is not a label")
    return labels


def labelled_wrong(path: Path, tree: str, mutants: list[LaunchMutant]) -> dict[LaunchMutant, Label]:
    by_key = {key_of(mutant): mutant for mutant in mutants}
    labels = [label for label in read_labels(path) if label.tree == tree]
    if not labels:
        raise ValueError(f"{path} has no labels for a tree named {tree}")
    for file, line, column, kind in (label.key for label in labels if label.key not in by_key):
        raise ValueError(f"{tree}/{file}:{line}:{column} is labelled, but is no site for {kind}; "
                         "is the tree at another commit?")
    return {by_key[label.key]: label for label in labels if label.label == "wrong"}


def pack(mutants: list[LaunchMutant]) -> list[list[LaunchMutant]]:
    """No two of a run share a claim, so neither can cause or hide the other's findings."""
    runs: list[list[LaunchMutant]] = []
    for mutant in sorted(mutants, key=lambda mutant: -len(mutant.claims)):
        for run in runs:
            if all(mutant.claims.isdisjoint(other.claims) for other in run):
                run.append(mutant)
                break
        else:
            runs.append([mutant])
    return runs


def found_in_reach(run: list[LaunchMutant], findings: list[Finding],
                   before: list[Finding]) -> set[LaunchMutant]:
    """A new finding counts for the only mutant in whose reach its line or a note's lies."""
    found: set[LaunchMutant] = set()
    for finding in findings:
        mutants = {mutant for mutant in run for path, lines in mutant.reach
                   for file, line in (finding.place, *finding.notes)
                   if file == path and line in lines}
        if finding not in before and len(mutants) == 1:
            found |= mutants
    return found

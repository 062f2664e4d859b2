"""Balances generated maps, then tests each first proposal with `simulate` on another seed. See docs/balancing.md."""

import json
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

from tests.benchmarks.run import Run
from tests.benchmarks.skirmishes import skirmish

_WISHES = range(50, 96, 5)
_NEAR, _TARGET = 5, 17 / 20
_OTHER_SEED, _BATTLES = 2718, 1000


def main():
    parser = ArgumentParser(prog="python -m tests.benchmarks.wishes", description=__doc__)
    parser.add_argument("--maps", type=int, default=20, help="how many")
    parser.add_argument("--first", type=int, default=1, help="the seed of the first map")
    args = parser.parse_args()
    print("| Map | As drawn | Wish | Edits | Said | On new dice | Within 5 | Seconds |\n" + "|---" * 8 + "|")
    with TemporaryDirectory() as folder:
        run = Run(Path(folder), quick=False)
        near = sum(_is_near(run, seed) for seed in range(args.first, args.first + args.maps))
    print(f"\n{near} of {args.maps} are within {_NEAR} points of the wish.")
    return int(near < _TARGET * args.maps)


def _is_near(run, seed):
    """With no proposal, it is the map as drawn that is judged."""
    scenario, wish, start = skirmish(seed), Random(-seed - 1).choice(_WISHES), time.perf_counter()
    path = run.map_file(scenario)
    answer = _json(run, "balance", path, "--wins", wish, "-o", run.folder / "balanced")
    seconds = time.perf_counter() - start
    first = next(iter(answer["proposals"]), {"file": path, "edits": [], "wins": answer["wins"]})
    wins = _json(run, "simulate", first["file"], "--seed", _OTHER_SEED, "--battles", _BATTLES)["wins"]["crew"]
    near = abs(100 * wins - wish * _BATTLES) <= _NEAR * _BATTLES
    cells = f"{scenario.name}, {scenario.board.grid.orientation}", f"{answer['wins']:.0%}", f"{wish}%"
    cells += len(first["edits"]), f"{first['wins']:.1%}", f"{wins / _BATTLES:.1%}", "yes" if near else "**no**"
    print("|", " | ".join(map(str, cells)), f"| {seconds:.0f} |", flush=True)
    return near


def _json(run, *words):
    with run.hexfire(*words, "--json", stdout=PIPE, stderr=DEVNULL) as command:
        return json.load(command.stdout)


if __name__ == "__main__":
    sys.exit(main())

"""Measures Hexfire against its speed targets, and prints a Markdown table. See docs/speed.md for the methods."""

import os
import platform
import re
import shutil
import sys
import traceback
from argparse import ArgumentParser
from contextlib import closing
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from game.lab.battles.workers import usable_cores
from tests.benchmarks.figures import CPU_SWITCH, Figure
from tests.benchmarks.run import Run

ROWS = (
    "sight",
    "battles",
    "thinking",
    "frames",
    "keystone",
    "clicks",
    "changes",
    "campaign",
    "ship",
    "idle",
    "memory",
    "report",
    "balance",
    "limits",
)
_NEED_A_DISPLAY = {"thinking", "frames", "clicks", "idle", "memory"}
_LIBRARIES = ("numpy", "pygame-ce", "shapely", "opencv-python-headless")
_PAGE = Path(__file__).parents[2] / "docs" / "speed.md"
_VERDICTS = {True: "yes", False: "**no**", None: ""}


def main():
    args = _arguments()
    if args.cpu:
        os.environ[CPU_SWITCH] = "1"
    lines, missed = [], False

    def tell(line):
        lines.append(line)
        print(line, flush=True)

    tell(f"{_machine(args)}\n\n| Work | Measured | Target | Holds |\n|---|---|---|---|")
    with TemporaryDirectory() as folder, closing(Run(Path(folder), args.quick)) as run:
        for row in args.rows:
            for figure in _figures(row, run):
                tell(f"| {figure.work} | {figure.measured} | {figure.target} | {_VERDICTS[figure.holds]} |")
                missed |= figure.holds is False
    if args.write:
        table = "\n".join(["<!-- figures -->", *lines, "", "<!-- end of figures -->"])
        page = re.sub(
            "<!-- figures -->.*<!-- end of figures -->", lambda _: table, _PAGE.read_text("utf-8"), flags=re.S
        )
        _PAGE.write_text(page, "utf-8")
    return int(missed)


def _figures(row, run):
    """A row that fails does not cost the minutes that the others took."""
    try:
        yield from import_module(f"tests.benchmarks.{row}").figures(run)
    except Exception as error:
        traceback.print_exc()
        yield Figure(row, f"failed: {type(error).__name__}", "", False)


def _arguments():
    parser = ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="fewer battles, actions and samples: a rough look")
    parser.add_argument("--cpu", action="store_true", help="count CPU time and not the clock's, on a busy machine")
    parser.add_argument("--write", action="store_true", help="put the table in docs/speed.md")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    if args.write and (args.rows or args.quick):
        parser.error("--write needs a whole run")
    args.rows = args.rows or ROWS
    if _NEED_A_DISPLAY & set(args.rows) and not (shutil.which("Xvfb") and shutil.which("xdotool")):
        parser.error(f"these rows need Linux, Xvfb and xdotool: {', '.join(sorted(_NEED_A_DISPLAY))}")
    return args


def _machine(args):
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    libraries = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    load = f" Load average at the start: {os.getloadavg()[0]:.1f}." if hasattr(os, "getloadavg") else ""
    manner = ("CPU time" if args.cpu else "Time on the clock") + (", quick run" if args.quick else "")
    return (
        f"{model[1] if model else platform.machine()}, {usable_cores()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, {libraries}.\n{manner}.{load}"
    )


if __name__ == "__main__":
    sys.exit(main())

"""What a process has used, as Linux tells it."""

import os
from contextlib import suppress
from pathlib import Path


def set_environment(variables):
    os.environ.update(variables)


def peak_megabytes(pid="self"):
    """The most that was ever resident; 0 for a process that has ended."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return 0


def cpu_seconds(pid):
    """Of all its threads, in the program and in the kernel."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def family(pid):
    """A process and all that descend from it."""
    children = []
    with suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            children += map(int, listing.read_text().split())
    return [pid, *(member for child in children for member in family(child))]

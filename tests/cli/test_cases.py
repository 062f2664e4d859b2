import json
import tomllib
from pathlib import Path

import pytest

from game.cli.main import main

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))["case"]


def narrowed(answer, expected):
    """Only the keys that the example speaks of."""
    if isinstance(expected, dict):
        return {key: narrowed(answer[key], value) for key, value in expected.items()}
    return answer


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_example_holds(case, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("MAP").write_text(case["map"], encoding="utf-8")
    Path("RULES").write_text(case.get("rules", ""), encoding="utf-8")
    status = main([*case["args"], "--rules", "RULES", "--json"])
    out, err = capsys.readouterr()
    if case["expect"] == "refused":
        assert (status, out, bool(err.strip())) == (2, "", True)
    else:
        assert (status, narrowed(json.loads(out), case["expect"])) == (0, case["expect"])

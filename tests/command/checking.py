"""What the tests of `jogak check` share."""

import json
import os
from pathlib import Path

import pytest
from harness import ROOT, THOROUGH, assert_contest_case, jogak

SOLUTIONS = Path(__file__).parent / "solutions"
QUIRKS = {path.suffix: path for path in sorted(SOLUTIONS.iterdir())}

thorough = pytest.mark.skipif(not THOROUGH, reason="it takes long; set THOROUGH=1")

# A sanitized jogak holds on to freed memory, and each solution that it forks would inherit that.
os.environ["ASAN_OPTIONS"] = "quarantine_size_mb=4"


def scratch(folder, **variables):
    return {**os.environ, "TMPDIR": str(folder), **variables}


def write(folder, suffix, text):
    path = folder / f"my solution{suffix}"
    path.write_text(text)
    return path


def edited(folder, suffix, old, new):
    text = QUIRKS[suffix].read_text().replace("../../..", str(ROOT))
    assert old in text
    return write(folder, suffix, text.replace(old, new))


def check(*arguments, **options):
    result = jogak("check", "--json", *arguments, **options)
    report = json.loads(result.out)
    assert result.returncode == (report["verdict"] != "AC")
    for case in filter(None, (report["counterexample"], report["nearest"])):
        assert_contest_case(case)
    if report["saved"] and "--save" not in arguments:
        saved = Path(report["saved"])
        assert json.loads(saved.read_text())["table"] == report["counterexample"]["table"]
        saved.unlink()
    return report

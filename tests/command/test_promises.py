"""What the first release wrote still opens, and an interrupted command leaves nothing behind."""

import json
import signal
import subprocess
import time

import pytest
from harness import CASES, JOGAK, output, refusal

STORED = CASES / "version-1"
FORMATS = ["jsonl", "contest", "plain", "c", "cpp", "java", "python", "javascript"]
EXPECTED = [json.loads(line)["expected"] for line in (STORED / "jsonl.txt").read_text().splitlines()]


@pytest.mark.parametrize("form", FORMATS)
def test_case_files_of_version_1_open_whole(form):
    path = STORED / f"{form}.txt"
    assert list(map(int, output("solve", path).split())) == EXPECTED
    assert output("gen", "--count", 4, "--seed", 7, "--size", 7, "--format", form) == path.read_text()


def test_a_folder_of_version_1_opens():
    assert output("solve", STORED / "case-001.in") == (STORED / "case-001.out").read_text()


def test_an_interrupt_leaves_only_whole_files(tmp_path):
    for attempt in range(5):
        folder = tmp_path / str(attempt)
        with subprocess.Popen([JOGAK, "gen", "--size", "3", "--count", "10000", "--out-dir", folder],
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            while process.poll() is None and not any(folder.glob("*.out")):
                time.sleep(0.002)
            process.send_signal(signal.SIGINT)
        assert process.returncode == -signal.SIGINT
        assert {path.suffix for path in folder.iterdir()} == {".in", ".out"}


def test_a_name_cannot_reverse_the_terminal():
    assert "a\\xE2\\x80\\xAEb 한글" in refusal("solve", "a\u202eb 한글")


@pytest.mark.parametrize("symmetry, words", [("none", "as it lies"), ("flip", "Mirror or turn"), ("rotate", "Turn")])
def test_the_explanation_follows_the_rules(symmetry, words):
    text = output("solve", "--explain", "--symmetry", symmetry, STORED / "case-001.in")
    assert words in next(line for line in text.splitlines() if line.startswith("3."))

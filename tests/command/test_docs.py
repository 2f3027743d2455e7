import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import JOGAK, ROOT, output

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
EXAMPLES = [block for page in PAGES for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.S)]


@pytest.mark.parametrize("script", EXAMPLES, ids=range(len(EXAMPLES)))
def test_examples_work_as_shown(tmp_path, script):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    result = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=tmp_path, capture_output=True,
                            env={**os.environ, "PATH": f"{Path(JOGAK).parent}:{os.environ['PATH']}"})
    assert (result.returncode, result.stderr) == (0, b"")
    assert (b"WA: wrong answer" in result.stdout) == ("broken.c" in script)


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), page


@pytest.mark.parametrize("command", ["solve", "shapes", "gen", "check"])
def test_every_option_is_documented(command):
    manual = (ROOT / "docs" / "jogak.1").read_text().replace("\\", "")
    pages = "".join(page.read_text() for page in PAGES)
    for option in re.findall(r"--[a-z-]+", output(command, "--help")):
        assert option in manual and option in pages

"""The files in deploy/, as far as they can be checked without starting a service."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UNIT = (ROOT / "deploy" / "gamenight.service").read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = tmp_path / "gamenight.service"
    unit.write_text(UNIT.replace("/opt/gamenight/bin", str(Path(sys.executable).parent)))
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)

    assert verified.returncode == 0
    assert unit.name not in verified.stderr


def test_the_unit_cannot_restart_a_thousand_times_in_a_day():
    (seconds,) = re.findall(r"^RestartSec=(\d+)$", UNIT, re.MULTILINE)

    assert 86_400 / int(seconds) < 1_000


def test_the_builder_is_sent_exactly_what_the_image_copies():
    dockerfile = (ROOT / "deploy" / "Dockerfile").read_text()
    copied = " ".join(re.findall(r"^COPY (?!--from)(.+) \S+$", dockerfile, re.MULTILINE)).split()
    allowed = re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE)

    assert sorted(copied) == sorted(allowed)
    assert all((ROOT / name).exists() for name in copied)

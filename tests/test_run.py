"""Setting up: what is installed where, and what is said when it cannot be."""

import io
import os
import platform
import sys
import tarfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import run


@pytest.fixture
def packages(tmp_path, monkeypatch):
    """A folder that is all that pip can see."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setattr(run, "PYTHON", Path(sys.executable))
    pytest.importorskip("pip", reason="uv makes environments without pip")
    return tmp_path


def test_a_package_with_no_wheel_is_named_and_not_built(packages):
    built = packages / "built"
    files = {
        "pyproject.toml": '[build-system]\nrequires=[]\nbuild-backend="slow"\nbackend-path=["."]',
        "slow.py": f"open({str(built)!r}, 'w').close()",
    }
    with tarfile.open(packages / "source_only-1.0.tar.gz", "w:gz") as source:
        for name, text in files.items():
            member = tarfile.TarInfo(f"source_only-1.0/{name}")
            member.size = len(text.encode())
            source.addfile(member, io.BytesIO(text.encode()))
    with pytest.raises(SystemExit, match=f"needs source-only, .* no wheel .*{platform.machine()}"):
        run.pip_install("source-only>=1")
    assert not built.exists()


def test_another_failure_is_left_in_pips_words(packages, capsys):
    with pytest.raises(SystemExit, match="the lines above say why"):
        run.pip_install("-r", str(packages / "absent.txt"))
    assert "absent.txt" in capsys.readouterr().err


def test_no_network_is_not_taken_for_no_wheel():
    complaints = (
        "WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'\n"
        "ERROR: No matching distribution found for hatchling\n"
    )
    assert run.explain(complaints) == run.FAILED


@pytest.mark.parametrize(
    ("system", "machine", "old"),
    [
        ("darwin", "x86_64", True),
        ("darwin", "arm64", False),
        ("linux", "x86_64", False),
        ("win32", "AMD64", False),
    ],
)
def test_only_intel_macs_get_the_older_numba(system, machine, old):
    lines = (run.ROOT / "requirements.txt").read_text().splitlines()
    choices = [Requirement(line) for line in lines if line.startswith("numba")]
    here = {"sys_platform": system, "platform_machine": machine}
    (numba,) = [choice for choice in choices if choice.marker.evaluate(here)]
    assert ("0.62.1" in numba.specifier) == old


def test_progress_names_each_package_and_leaves_out_the_rest():
    lines = [
        "Collecting python-calamine>=0.12 (from forest-walk==0.1.0)",
        "  Downloading python_calamine-0.12-cp311.whl (1 MB)",
        "Installing collected packages: python-calamine",
    ]
    assert [*map(run.progress, lines)] == [
        "Fetching python-calamine",
        "",
        "Installing what was fetched",
    ]

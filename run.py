"""Sets Forest Walk up in .venv, then opens it. Needs only Python 3.11 or later.

python3 run.py [options of forest-walk]     open the app
python3 run.py test [options of pytest]     run the tests
"""

import hashlib
import os
import platform
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FAILED = "Setting up failed: the lines above say why."


def install(target: str) -> None:
    """Installs the project, unless it is there already with the same dependencies."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(lists + target.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Setting up in .venv. This takes about a minute, the first time only.")
    print("If you stop it, the same command carries on.\nStep 1 of 3: Numba", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    # Numba comes first, so that the learner can be compiled while the rest arrives.
    needs = (ROOT / "requirements.txt").read_text().splitlines()
    pip_install(*(need for need in needs if need.startswith("numba")))
    warm_up = [str(PYTHON), "-c", "import forest_core; forest_core.warm_up()"]
    with subprocess.Popen(warm_up, cwd=ROOT, stderr=subprocess.DEVNULL):  # the app tries again
        print("Step 2 of 3: the other packages", flush=True)
        pip_install("-e", target)
        print("Step 3 of 3: compiling the learner", flush=True)
    stamp.touch()


def pip_install(*arguments: str) -> None:
    """Takes wheels only: building Numba or Graphviz from source takes long, and seldom works."""
    options = ["--only-binary=:all:", "--disable-pip-version-check"]
    if not sys.dont_write_bytecode:  # Python compiles the few modules that are used, when they are
        options.append("--no-compile")
    command = [str(PYTHON), "-u", "-m", "pip", "install", *options, *arguments]
    said = ""
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            said += line
            if news := progress(line):
                print(f"  {news}", flush=True)
    if pip.returncode:
        print(said, end="", file=sys.stderr)
        sys.exit(explain(said))


def progress(line: str) -> str:
    """What a line of pip's is worth telling, if anything."""
    if fetched := re.match(r"Collecting ([\w.-]+)", line):
        return f"Fetching {fetched[1]}"
    if line.startswith("Installing collected packages"):
        return "Installing what was fetched"
    return "No answer from the package index, so trying again" if "Retrying" in line else ""


def explain(complaints: str) -> str:
    missing = re.search(r"No matching distribution found for ([\w.-]+)", complaints)
    # pip says the same of a package that it could not look up.
    if not missing or re.search("Retrying|Could not fetch URL", complaints):
        return FAILED
    return (
        f"Forest Walk needs {missing[1]}, and pip found no wheel (ready-built package) of it for "
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}.\n"
        "The Limits in README.md say which Python to use. Delete .venv before you try another."
    )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Forest Walk needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(".[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install(".[site]" if arguments[:1] == ["site"] else ".")
    return subprocess.call([PYTHON, "-m", "forest_walk", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except subprocess.CalledProcessError:
        sys.exit(FAILED)

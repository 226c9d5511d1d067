"""Fails unless the installed package lies outside the checkout and holds every file that should ship."""

import subprocess
import sys
from pathlib import Path

import hexwright

SHIPPED = {"editor": "", "library": "library", "schemas": "schemas", "docs": "docs"}

checkout, installed = Path(sys.argv[1]), Path(hexwright.__file__).parent
if installed.is_relative_to(checkout):
    sys.exit(f"hexwright was imported from the checkout: {installed}")
tracked = subprocess.check_output(["git", "ls-files", *SHIPPED], cwd=checkout, text=True).splitlines()
missing = [
    name
    for name in tracked
    if not installed.joinpath(SHIPPED[Path(name).parts[0]], *Path(name).parts[1:]).is_file()
]
if missing:
    sys.exit(f"The installed package lacks: {', '.join(missing)}")
print(f"All {len(tracked)} files are installed.")

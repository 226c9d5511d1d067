import re
from pathlib import Path

from hexwright.model.mentions import FIELDS

ROOT = Path(__file__).parents[2]


def test_the_manual_lists_every_code():
    patterns = ("**/checks/*.py", "rulesets/*/checks.py", "**/soundness.py", "**/prospects.py")
    paths = [path for pattern in patterns for path in (ROOT / "editor").glob(pattern)]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    codes = set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', source)) | set(
        re.findall(r'warning\(\s*"(\w+)"', source)
    )
    kinds = {kind for fields in FIELDS.values() for kind in fields.values()} - {"source", "ruinable"}
    codes |= {f"unknown-{kind}" for kind in kinds}
    manual = (ROOT / "docs" / "validation.md").read_text(encoding="utf-8")
    assert {"cannot-space", "stalled", "dice-return", "closed-zone", "shared-letter"} < codes
    assert sorted(code for code in codes if f"`{code}`" not in manual) == []

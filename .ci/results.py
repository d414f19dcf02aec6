"""Print a hash of what each main job writes, for `.ci/platforms` to compare between platforms."""

import contextlib
import hashlib
import shutil
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT))
from greekurl.cli.main import main  # noqa: E402

JOBS = (
    "extract -i hosts.txt",
    "extract -i hosts.txt --method hidden",
    "classify -i hosts.txt",
    "classify -i hosts.txt --by-site",
    "summary -i hosts.txt",
    "keys -i hosts.txt",
    "redirects old-urls.txt shop.csv",
    "match Queries.csv shop.csv",
    "audit shop.csv",
    "phrases article.html",
    "evaluate crawl.csv",
)

with tempfile.TemporaryDirectory() as scratch:
    folder = Path(shutil.copytree(PROJECT / "docs" / "examples", Path(scratch, "examples")))
    lines = (PROJECT / "lexicon" / "labelled" / "hosts.tsv").read_text("utf-8").splitlines()[::12]
    (folder / "hosts.txt").write_text("\n".join(line.split("\t")[0] for line in lines), "utf-8")
    with contextlib.chdir(folder):
        for job in JOBS:
            main([*job.split(), "-f", "json" if "evaluate" in job else "jsonl", "-o", "out"], standalone_mode=False)
            print(hashlib.sha256(Path("out").read_bytes()).hexdigest(), job)

"""The comparison with the peers runs on a feed that is not a Shopify export."""

import re
import subprocess
import sys
from pathlib import Path


def test_compare_bills_everyone_on_a_supplier_table(tmp_path):
    feed = tmp_path / "supplier.csv"
    rows = (f"A{number};Wool socks {number};They keep your feet warm in winter.\n" for number in range(5))
    feed.write_text("sku;name;description\n" + "".join(rows))
    command = [sys.executable, "-m", "benchmarks.compare", feed, "--only", "bill"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert re.findall(r"^  (\w+) +[1-9]", done.stdout, re.MULTILINE) == ["ours", "loop", "packed"]

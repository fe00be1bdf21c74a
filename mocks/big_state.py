#!/usr/bin/env python3
"""Writes a state of about the given size to standard output, by repeating the every-type account's resources.

Usage: mocks/big_state.py MEGABYTES > big.tfstate
"""

import json
import sys
from pathlib import Path

state = json.loads((Path(__file__).parent / "every-type/stack/terraform.tfstate").read_text())
resources = state["resources"]
copies = int(sys.argv[1]) * 1_000_000 // len(json.dumps(state, indent=2)) + 1
state["resources"] = [{**it, "name": f"{it['name']}_{copy}"} for copy in range(copies) for it in resources]
json.dump(state, sys.stdout, indent=2)

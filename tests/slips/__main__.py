"""Judge every slip and write changes.json, or explain the slips whose ids contain the argument."""

import json
import sys
from collections import Counter

from . import CHANGES, all_slips
from .oracle import verdicts
from .rules import PROGRAMS


def explain(part):
    for slip, verdict in verdicts([slip for slip in all_slips() if part in slip.id]):
        print(f"{slip.id}: {verdict.result}")
        print(f"  - {slip.old.strip()}\n  + {slip.new.strip()}\n  {verdict.why}")


def write_changes():
    results = {slip.id: verdict.result for slip, verdict in verdicts(all_slips())}
    CHANGES.write_text(json.dumps(results, indent=0, sort_keys=True) + "\n", "utf-8")
    for folder in PROGRAMS:
        own = (result for name, result in results.items() if name.startswith(f"{folder.name}/"))
        print(folder.name, dict(sorted(Counter(own).items())))


if __name__ == "__main__":
    if sys.argv[1:]:
        explain(sys.argv[1])
    else:
        write_changes()

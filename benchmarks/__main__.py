"""Every figure of the learners, beside its baselines: python -m benchmarks DATA"""

import subprocess
import sys

# Each has a process of its own, so that none is timed with another's memory or caches.
for name, *options in (["ranker", "--ablation"], ["metric", "--study"], ["lattices"], ["commands"], ["scaling"]):
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *sys.argv[1:], *options], check=True)

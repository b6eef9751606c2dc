"""Speed and memory, as ratios beside baselines taken in the same run."""

"""What every lab shares: the runner, controls, the data picker and safe text."""

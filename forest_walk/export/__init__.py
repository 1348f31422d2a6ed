"""What leaves the app: a walk in one file, and scripts and notebooks."""

"""Growing and keeping forests, and the experiments that several lessons share."""

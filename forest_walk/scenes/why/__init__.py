"""Why a crowd of trees beats one: an experiment for each question."""

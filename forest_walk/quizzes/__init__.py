"""Practice's questions as a bank that Moodle or Canvas imports and marks."""

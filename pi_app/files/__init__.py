"""What users write: the settings file and their own word lists."""

"""What the commands and the stick both write: the doctor's findings and the history."""

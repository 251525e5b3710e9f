"""`tablemate doctor`: one line for each part of the box, with the mend for each fault."""

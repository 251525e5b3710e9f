"""`tablemate doctor`: one line for each part of the box, with the mend for each fault."""

from pi_app.doctor.report import run_doctor

__all__ = ["run_doctor"]

import sys

from pi_app.commands.cli import main

sys.exit(main())

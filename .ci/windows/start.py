"""What both of the installed programs run."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a battle's worker is this same program, started again

    from game.cli.main import main

    sys.exit(main())

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Clinch needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

from web.cli import main

sys.exit(main())

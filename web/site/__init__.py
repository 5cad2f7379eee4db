"""Building and serving the site. With the command line, this is the only CPython-only code."""

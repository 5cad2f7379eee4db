"""What the tests share. Modules named `*probes.py` also run on MicroPython."""

"""A live table: what the GM's device and the phones tell each other, with no network in it."""

"""The library: saved fighters, parties, encounters and fights, with importing and the bin."""

"""Scripts, saves, links and rosters: all outside text is parsed and checked here."""

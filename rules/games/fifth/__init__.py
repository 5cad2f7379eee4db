"""Fifth edition: a contest of Athletics in 2014, and a saving throw in 2024."""

from rules.games.common.about import About

ABOUT = About(
    "5e",
    "5e",
    "A saving throw in the 2024 rules, or a contest of Athletics in the 2014 ones.",
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by "
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode. This work includes material from the "
    "System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast LLC, available at "
    "https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons "
    "Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode. Clinch is an unofficial aid, in our "
    "own words.",
    (("Ambush at the water hole", "Three adventurers, and jaws that restrain"),),
    builds_on=("d20",),
    folder="fifth",
    editions=("2024", "2014"),
)

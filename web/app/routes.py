"""Every screen and dialog that another can name: its bundles, its module and what opens it.

What opens it is given the app and the route's arguments. It returns a layer to show, or a
coroutine, or does its own showing. A bundle is "fight", "later", "quick", "sharing", "extras"
or a rule set's id; CHOSEN stands for the game that the user has chosen, and ALL for every game.
"""

CHOSEN, ALL = "chosen", "all"

_PLAYING = ("fight",)
_TOOLS = ("fight", "later")
_OF_THE_GAME = _TOOLS + (CHOSEN,)
_QUICK = _OF_THE_GAME + ("quick",)
_SHARING = _TOOLS + ("sharing",)
_OF_ANY_GAME = _SHARING + (ALL,)
_EXTRAS = _TOOLS + ("extras",)

ROUTES: dict[str, tuple[tuple[str, ...], str, str]] = {
    "example": (_PLAYING, "fight.opening", "open_example"),
    "fight": (_PLAYING, "fight.opening", "open_saved"),
    "begin": (_PLAYING, "fight.opening", "begin"),
    "rematch": (_PLAYING, "fight.opening", "rematch"),
    "aims": (_TOOLS, "fight.aims", "Aims"),
    "something-else": (_TOOLS, "fight.something_else", "SomethingElse"),
    "give-effect": (_TOOLS, "fight.effects", "GiveAnEffect"),
    "hand-over": (_TOOLS, "fight.opponent", "HandOver"),
    "forecast": (_EXTRAS, "fight.forecast", "WhoWins"),
    "several": (_TOOLS, "fight.several", "SeveralAtOnce"),
    "table-view": (_SHARING, "sharing.table", "open_table"),
    "table-window": (_SHARING, "sharing.table", "open_window"),
    "copy-turn": (_SHARING, "sharing.share", "copy_turn"),
    "endings": (_TOOLS, "fight.odds", "HowItEnds"),
    "escape": (_TOOLS, "fight.odds", "GettingOut"),
    "fighter": (_TOOLS, "fight.fighter", "FighterTools"),
    "log": (_TOOLS, "fight.log", "FullLog"),
    "menu": (_TOOLS, "fight.menu", "Menu"),
    "more": (_TOOLS, "fight.more", "MoreOptions"),
    "targets": (_TOOLS, "fight.targets", "Targets"),
    "why": (_TOOLS, "fight.why", "Why"),
    "game": ((), "shell.games", "GameChoice"),
    "new-fight": (_OF_THE_GAME, "setup.new_fight", "NewFight"),
    "prepare": (_TOOLS, "setup.new_fight", "prepare"),
    "encounter": (_TOOLS, "setup.next_fight", "open_encounter"),
    "next-fight": (_TOOLS, "setup.next_fight", "after_fight"),
    "group": (_TOOLS, "library.groups", "open_group"),
    "quick": (_QUICK, "setup.quick", "QuickMoves"),
    "quick-move": (_QUICK, "setup.quick_move", "QuickMove"),
    "corner": (_QUICK, "setup.quick", "CornerChoice"),
    "editor": (_TOOLS, "setup.editor", "Editor"),
    "house": (_EXTRAS, "setup.house", "HouseRules"),
    "invention": (_EXTRAS, "setup.house", "Invention"),
    "table": (_EXTRAS, "setup.tables", "TableEditor"),
    "fighters": (_OF_THE_GAME, "library.fighters", "Fighters"),
    "import": (_EXTRAS, "library.importing", "Importing"),
    "saved-fight": (_OF_ANY_GAME, "library.fights", "SavedFight"),
    "damaged-fight": (_OF_ANY_GAME, "library.fights", "DamagedFight"),
    "bin": (_OF_ANY_GAME, "library.bin", "Bin"),
    "link": (_OF_ANY_GAME, "sharing.incoming", "open_link"),
    "share-fight": (_SHARING, "sharing.share", "ShareFight"),
    "share-line": (_SHARING, "sharing.share", "ShareLine"),
    "transfer": (_OF_ANY_GAME, "sharing.transfer", "Transfer"),
    "export": (_OF_ANY_GAME, "sharing.files", "rescue"),
    "rulebook": (_EXTRAS + (CHOSEN,), "rulebook.dialog", "Rulebook"),
    "trouble": ((), "shell.trouble", "Trouble"),
}

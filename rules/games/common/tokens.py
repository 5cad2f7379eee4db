"""The tokens that stand for fighters, and the words of a name or a creature type that suggest them.

A token is the name of an icon. A person's token is a head, and a beast's is its whole body.
"""

# Each row has a token, its label, and the words in a fighter's name that suggest it.
PEOPLE = (
    ("swordman", "Warrior", ""),
    ("barbute", "Helm", "guard soldier"),
    ("hood", "Hood", "cutpurse thief rogue assassin cultist"),
    ("swordwoman", "Swordswoman", ""),
    ("dwarf-face", "Dwarf", "dwarf dwarves"),
    ("wizard-face", "Wizard", "wizard mage witch hag"),
    ("visored-helm", "Knight", "knight"),
    ("viking-helmet", "Raider", "raider berserker"),
    ("bandit", "Bandit", "bandit thug"),
    ("strong-man", "Wrestler", "wrestler"),
    ("goblin-head", "Goblin", "goblin kobold"),
    ("orc-head", "Orc", "orc hobgoblin bugbear gnoll"),
    ("ogre", "Ogre", "ogre troll ettin oni"),
    ("giant", "Giant", "giant cyclops titan"),
    ("skeleton", "Undead", "skeleton ghoul ghast zombie wight mummy lich vampire"),
)
BEASTS = (
    ("wolf", "Wolf", "wolf wolves dog hound mastiff worg warg jackal hyena fox"),
    ("polar-bear", "Bear", "bear owlbear grizzly badger wolverine"),
    ("feline", "Big cat", "cat lion tiger panther leopard cheetah jaguar smilodon sphinx"),
    ("gorilla", "Ape", "ape gorilla baboon monkey girallon yeti"),
    ("boar", "Boar", "boar pig hog"),
    ("bison", "Bull", "bull ox bison aurochs gorgon rhinoceros goat"),
    ("horse", "Horse", "horse warhorse pony mule camel elk deer unicorn pegasus nightmare"),
    ("elephant", "Elephant", "elephant mammoth mastodon"),
    ("rat", "Rat", "rat weasel shrew ferret"),
    ("bat", "Bat", "bat"),
    ("vulture", "Bird", "bird eagle hawk owl vulture roc cockatrice harpy harpies"),
    ("snake", "Snake", "snake constrictor serpent python viper cobra boa anaconda naga couatl "
        "eel salamander marilith"),
    ("crocodile", "Crocodile", "crocodile alligator caiman"),
    ("gecko", "Lizard", "lizard gecko basilisk"),
    ("tortoise", "Turtle", "turtle tortoise bulette"),
    ("frog", "Frog", "frog toad gulper froghemoth"),
    ("velociraptor", "Dinosaur", "dinosaur tyrannosaurus allosaurus deinonychus megaraptor "
        "raptor tarrasque"),
    ("wyvern", "Dragon", "dragon wyvern drake wyrm wyrmling"),
    ("sea-dragon", "Sea serpent", "hydra behir linnorm plesiosaurus elasmosaurus"),
    ("shark", "Shark", "shark fish whale orca piranha aboleth"),
    ("manta-ray", "Ray", "manta ray cloaker darkmantle rug trapper lurker"),
    ("octopus", "Octopus", "octopus octopi"),
    ("giant-squid", "Squid", "squid kraken"),
    ("sad-crab", "Crab", "crab lobster crayfish chuul"),
    ("masked-spider", "Spider", "spider tarantula ettercap drider aranea"),
    ("scorpion", "Scorpion", "scorpion"),
    ("ant", "Insect", "ant insect beetle mantis ankheg tick locust"),
    ("wasp-sting", "Wasp", "wasp bee hornet fly mosquito stirge"),
    ("centipede", "Centipede", "centipede crawler remorhaz"),
    ("worm", "Worm", "worm leech slug maggot grick"),
    ("slime", "Ooze", "ooze slime pudding jelly mouther shoggoth"),
    ("cube", "Cube", "cube"),
    ("shambling-mound", "Plant", "plant mound shambler vine treant tree tendriculos flytrap"),
    ("mushroom", "Fungus", "fungus fungi mushroom shrieker"),
    ("purple-tentacle", "Roper", "roper"),
    ("floating-tentacles", "Tentacled thing", "tentacle otyugh jellyfish"),
    ("mimic-chest", "Mimic", "mimic"),
    ("tornado", "Elemental", "elemental whirlwind"),
    ("rock-golem", "Golem", "golem statue xorn"),
    ("ghost", "Ghost", "ghost spectre specter wraith"),
    ("gargoyle", "Fiend", "gargoyle demon devil imp glabrezu erinyes balor vrock"),
    ("griffin-symbol", "Griffon", "griffon griffin hippogriff manticore chimera"),
    ("werewolf", "Monster", "werewolf minotaur"),
    ("centaur", "Centaur", "centaur"),
    ("fairy", "Fey", "fairy pixie sprite"),
)  # fmt: skip
TOKENS = PEOPLE + BEASTS
# Older saves hold these tokens, each of which now has a whole body.
_FORMER = {"wolf-head": "wolf", "bear-head": "polar-bear", "croc-jaws": "crocodile"}
_SUGGESTED = {hint: token for token, _, hints in TOKENS for hint in hints.split()}
# Each of these attacks shows that a creature with an unknown name is not a person.
_BY_ATTACK = {
    "tentacle": "floating-tentacles",
    "pseudopod": "slime",
    "sting": "ant",
    "mandible": "ant",
    "beak": "vulture",
    "bite": "werewolf",
    "gore": "bison",
}
# These often only describe another creature, as in "Giant rat" and "Wolf skeleton".
_DESCRIBING = ("giant", "skeleton")
# A beast that is named before one of these words belongs to a person, as in "Wolf rider".
_TRADES = ("rider", "hunter", "tamer", "keeper", "handler", "slayer", "priest", "shaman", "chief")


def known_token(stored: str) -> str:
    """Return the token that a sheet's stored one now stands for, or "" if there is none."""
    token = _FORMER.get(stored, stored)
    return token if any([row[0] == token for row in TOKENS]) else ""


def is_beast(token: str) -> bool:
    """Say whether a token is a whole body, and not a person's head."""
    return any([row[0] == token for row in BEASTS])


def words_of(text: str) -> list[str]:
    """Return the words of a name or a creature type, in lower case and without punctuation."""
    for mark in ",.;:()<>-/*_|’'":
        text = text.replace(mark, " ")
    return text.lower().split()


def token_for_name(name: str) -> str:
    """Return the token that a name suggests, or "". The last of its words that fit decides."""
    words, found = words_of(name), []
    for word in words:
        forms = [word] + [word[: -len(end)] for end in ("s", "es") if word.endswith(end)]
        found += [_SUGGESTED[form] for form in forms if form in _SUGGESTED][:1]
        if word in _TRADES:
            found = [token for token in found if not is_beast(token)]
    return ([""] + found + [token for token in found if token not in _DESCRIBING])[-1]


def token_for_attack(attack: str) -> str:
    """Return the token that the name of a creature's main attack suggests, or ""."""
    words = [word.rstrip("s") for word in words_of(attack)]
    return next((_BY_ATTACK[word] for word in words if word in _BY_ATTACK), "")

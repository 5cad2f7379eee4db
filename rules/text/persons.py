"""Turns the rules' words about a fighter into words that are spoken to that fighter's player."""

_FROM_THEY = {"they": "you", "them": "you", "their": "your", "They": "You", "Their": "Your"}
_FROM_I = {"I": "You", "me": "you", "my": "your"}
_IRREGULAR = {"is": "are", "has": "have", "does": "do", "goes": "go"}
_ENDINGS = ("sses", "shes", "ches")


def from_them_to_you(sentence: str) -> str:
    """Return a sentence about "they" as one about "you"."""
    return _swapped(sentence, _FROM_THEY)


def from_me_to_you(sentence: str) -> str:
    """Return a sentence that starts with "I" as one about "you"."""
    return _swapped(sentence, _FROM_I)


def _swapped(sentence: str, words: dict[str, str]) -> str:
    """Replace whole words in a sentence, keeping any comma or full stop after them."""
    stems = [(word, word.rstrip(".,")) for word in sentence.split(" ")]
    return " ".join([words.get(stem, stem) + word[len(stem) :] for word, stem in stems])


def about_you(words: str, name: str) -> str:
    """Put "you" for a one-word name, with the verb after it in the second person."""
    found = words.replace(f"{name}’s", "your").split(" ")
    for place, word in enumerate(found[:-1]):
        is_subject = place == 0 or found[place - 1] == "and"
        if word == name and is_subject:
            verb = found[place + 1]
            plain = verb[:-2] if verb[-4:] in _ENDINGS else verb[:-1] if verb[-1:] == "s" else verb
            found[place + 1] = _IRREGULAR.get(verb, plain)
    return " ".join(found).replace(name, "you")

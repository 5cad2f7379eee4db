"""The GM can give a foe another name for the players, or keep it unseen until it appears."""

from dataclasses import replace

from rules.engine.definitions.ruleset import RuleSet
from rules.engine.history.fight import Fight
from rules.engine.history.sharing import Mask
from rules.engine.moves.edits import Remove
from rules.engine.running.questions import Phrase, Rolled
from rules.engine.state.names import name_stem, unused_name
from rules.engine.state.position import AnyPosition, Fighter
from rules.engine.values.kinds import Data

_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
_LONGEST_FILLING = 300
_UNSEEN = "\0"  # This takes the place of an unseen foe's name, and no name can hold it.


def mask_of(masks: tuple[Mask, ...], fighter: Fighter) -> Mask:
    """Return a fighter's mask, which is blank if they have none."""
    return next((mask for mask in masks if mask.who == fighter.id), Mask(fighter.id, fighter.name))


class Masking:
    """Applies the GM's masks to a position and to the words of its log."""

    def __init__(self, position: AnyPosition, side: str, masks: tuple[Mask, ...]) -> None:
        self.revealed: list[int] = []
        self.unseen: list[int] = []
        self._shown = {m.name: _UNSEEN if m.is_unseen else m.alias or m.name for m in masks}
        held = [who for hold in position.holds for who in (hold.holder, hold.victim)]
        used = [fighter.name for fighter in position.fighters]
        for fighter in position.fighters if masks else ():
            mask = mask_of(masks if fighter.side != side else (), fighter)
            self.revealed += [fighter.id] * mask.is_revealed
            self.unseen += [fighter.id] * (mask.is_unseen and fighter.id not in held)
            name = unused_name(mask.alias, used) if mask.alias else fighter.name
            used.append(name)
            self._shown[fighter.name] = _UNSEEN if fighter.id in self.unseen else name
        if len(self.unseen) == len(position.fighters):  # A position cannot be empty.
            self._shown[position.fighters[0].name] = "Someone"
            self.unseen = self.unseen[1:]
        seen = [fighter.side for fighter in position.fighters if fighter.id not in self.unseen]
        self._sides = position.sides()
        secret = [f.side for f in position.fighters] + [m.side for m in masks if m.is_unseen]
        self._shown.update({each: _UNSEEN for each in secret if each and each not in seen + used})
        self._side = side

    def is_needed(self) -> bool:
        """Say whether any name is changed or hidden."""
        return any([name != shown for name, shown in self._shown.items()])

    def position(self, ruleset: RuleSet, position: AnyPosition) -> AnyPosition:
        """Return a position without its unseen fighters, and with the others' shown names."""
        if not self.is_needed():
            return position
        runner = ruleset.looking(position)
        for who in self.unseen:
            Remove(who).apply(ruleset, runner)
        ruleset.turns.after_change(runner)
        position = runner.position
        fighters = [
            replace(f, name=self._shown[f.name], side=self._side_shown(f.side))
            for f in position.fighters
        ]
        # A game may keep a list of sides, such as the order in which they act.
        lists: dict[str, Data] = {
            name: tuple([self._side_shown(s) for s in value if self._shown.get(s) != _UNSEEN])
            for name, value in position.__dict__.items()
            if isinstance(value, tuple) and value and all([each in self._sides for each in value])
        }
        return replace(position, fighters=tuple(fighters), **lists)

    def _side_shown(self, side: str) -> str:
        """Return a side's name, which is hidden too if it is that of a masked fighter."""
        shown = side if side == self._side else self._shown.get(side, side)
        return "Others" if shown == _UNSEEN else shown

    def title(self, title: str) -> str:
        """Return a fight's title, or a plain one if it names a masked fighter."""
        masked = [name_stem(name).lower() for name, shown in self._shown.items() if name != shown]
        return "A fight" if any([stem in title.lower() for stem in masked]) else title

    def follow_rename(self, old: str, new: str) -> None:
        """Mask a fighter's earlier name as their later one is, for the entries before a rename."""
        if self._shown.get(new, new) != new:
            self._shown[old] = self._shown[new]

    def item(self, item: Phrase | Rolled) -> Phrase | Rolled | None:
        """Return an item of a log with the shown names, or None if it tells of an unseen foe."""
        if isinstance(item, Rolled):
            purpose = self.phrase(item.purpose)
            return purpose and replace(item, purpose=purpose)
        is_masked_rename = (
            item[0] == "renamed" and self._shown.get(str(item[2]), item[2]) != item[2]
        )
        return None if is_masked_rename else self.phrase(item)

    def phrase(self, phrase: Phrase) -> Phrase | None:
        """Return a phrase with the shown names, or None if it names an unseen foe."""
        texts = [self.words(each) if isinstance(each, str) else each for each in phrase[1:]]
        if None in texts and None not in phrase:
            return None
        return phrase[:1] + tuple(
            [t[:_LONGEST_FILLING] if isinstance(t, str) else t for t in texts]
        )

    def words(self, text: str) -> str | None:
        """Return text with the shown names, or None if it names an unseen foe."""
        names = sorted([name for name in self._shown if name in text], key=lambda n: (-len(n), n))
        shown, place = "", 0
        while names and place < len(text):
            name = next((name for name in names if _stands_at(text, name, place)), "")
            shown += self._shown[name] if name else text[place]
            place += len(name) or 1
        return None if _UNSEEN in shown else shown or text


def masking_of(fight: Fight, side: str) -> Masking:
    return Masking(fight.position, side, fight.sharing.masks if fight.sharing else ())


def _stands_at(text: str, name: str, place: int) -> bool:
    """Say whether a name is at this place in the text, and is not part of a longer word."""
    end = place + len(name)
    around = text[max(0, place - 1) : place] + text[end : end + 1]
    return text[place:end] == name and not any([sign in _LETTERS for sign in around])

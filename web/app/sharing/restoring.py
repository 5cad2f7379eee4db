"""Importing a backup file in pieces. It replaces nothing, and skips what is already here."""

from __future__ import annotations

import binascii
from dataclasses import replace

from rules.engine import Fight, House, RuleSet, counted
from rules.engine.syncing.comparing import relation
from rules.errors import Invalid
from rules.formats import export, save
from rules.formats.export import Contents, StoredFight
from rules.games.catalogue import about
from rules.games.common.groups import ENCOUNTER, PARTY, Group
from rules.games.common.setup import Recruit
from web.app.fight import saves
from web.app.fight.opening import new_session
from web.app.fight.session import session_of
from web.app.library import store
from web.app.sharing.incoming import merge, receive_fight
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.figures import in_slices

_MOST_REMARKS = 20
_COUNTED = ("fight", "fighter", ENCOUNTER)


class _StorageFull(Exception):
    """The error raised when storage will not accept any more."""


class Restoring:
    """One run of importing the backup file that the user last chose."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.is_cancelled = False
        self._added: list[str] = []  # a noun, such as "fight", for each thing added
        self._already_here: list[str] = []
        self._remarks: list[str] = []

    async def run(self) -> list[str]:
        """Import the file, and return sentences that report what happened.

        A file that holds just one fight is opened instead, and then nothing is reported.
        """
        self._app.save()
        reader, is_last, ending = export.Reader(), False, []
        previous = Contents([], [], [], [], [])  # the last piece, whose fights are being written
        try:
            while not (is_last or self.is_cancelled):
                piece = await browser.Request("nextPiece")
                is_last = browser.percent_read() == 100
                contents = await in_slices(reader.read(piece, is_last))
                await self._import_piece(previous)
                if is_last and self._is_one_fight(contents):
                    await self._open(contents.fights[0])
                    return []
                await _begin_adding(contents.fights)
                previous = contents
            await self._import_piece(previous)
            ending = [] if is_last else ["Stopped. Importing the file again adds the rest."]
        except _StorageFull:
            ending = ["This browser’s storage is full or blocked, so the rest was not imported."]
        known = [f"Already here: {_tally(self._already_here)}."] if self._already_here else []
        more = len(self._remarks) - _MOST_REMARKS
        remarks = self._remarks[:_MOST_REMARKS] + ([f"And {more} more."] if more > 0 else [])
        return [self.summary()] + known + ending + remarks

    def summary(self) -> str:
        """Return a sentence that counts what has been imported so far."""
        return f"Imported {_tally(self._added) or 'nothing'}."

    def _is_one_fight(self, contents: Contents) -> bool:
        """Return whether the file, of which this is the last piece, held only a single fight."""
        others = (
            self._added,
            self._already_here,
            self._remarks,
            contents.recruits,
            contents.houses,
        )
        return len(contents.fights) == 1 and not (
            any(others) or contents.groups or contents.problems
        )

    async def _open(self, fight: StoredFight) -> None:
        """Save and open a file's only fight, treating it as a link if its id is already here."""
        await _begin_adding([fight])
        if await browser.Request("verdicts") == "added":
            await self._app.open_route("fight", fight.head.id)
        else:
            await receive_fight(self._app, await _parse(fight))

    async def _import_piece(self, contents: Contents) -> None:
        """Finish importing one piece of the file, whose fights have been sent to the database.

        A fight whose id holds something else here is merged if it can be, and otherwise added as a
        copy. The piece's fighters, groups and house rules are then saved.
        """
        self._remarks += contents.problems
        for fight, verdict in zip(contents.fights, await _await_results(len(contents.fights))):
            if verdict == "other" and not await self._merge_if_same(fight):
                await _begin_adding([_copy_of(fight)])
                verdict = (await _await_results(1))[0]
            (self._added if verdict == "added" else self._already_here).append("fight")
        for ruleset, recruit in contents.recruits:
            self._import_fighter(ruleset, recruit)
        for ruleset, group in contents.groups:
            self._import_group(ruleset, group)
        for ruleset, house in contents.houses:
            self._import_house(ruleset, house)

    async def _merge_if_same(self, fight: StoredFight) -> bool:
        """Fill gaps in the saved fight's log from this one, if both are the same version.

        Return whether they were, in which case no copy is needed.
        """
        try:
            found = await saves.peek(self._app, fight.head.id)
        except Invalid:
            return False  # The saved fight is damaged, so this one is added as a copy.
        if not found or found[0].ruleset is not fight.head.ruleset:
            return False
        if relation(found[0], fight.head) != "same":
            return False
        session = session_of(self._app, found[0].id) or new_session(
            self._app, saves.claim(found), True
        )
        filled = await merge(session, await _parse(fight), follows=False)
        session.save()
        if filled:
            self._remarks.append(
                f"The log of “{found[0].title}” has gained {counted(filled, 'result')}."
            )
        return True

    def _import_fighter(self, ruleset: RuleSet, recruit: Recruit) -> None:
        """Save an imported fighter, unless an identical one is already in the library."""
        name, is_new = store.name_for_saving(ruleset, recruit)
        if is_new:
            _write(
                store.fighter_key(ruleset, name),
                save.recruit_line(ruleset, replace(recruit, name=name)),
            )
        (self._added if is_new else self._already_here).append("fighter")

    def _import_group(self, ruleset: RuleSet, group: Group) -> None:
        """Save an imported party or encounter, unless an identical one is already saved."""
        group, is_new = store.group_for_saving(ruleset, group)
        if is_new:
            _write(
                store.group_key(ruleset, group.kind, group.name), save.group_line(ruleset, group)
            )
        noun = f"the party “{group.name}”" if group.kind == PARTY else group.kind
        (self._added if is_new else self._already_here).append(noun)

    def _import_house(self, ruleset: RuleSet, house: House) -> None:
        """Save imported house rules, unless the user already has their own for that game.

        A choice of how numbers are typed does not count as house rules of their own, but that
        choice stays in force.
        """
        rules, kept, stock = (
            about(ruleset.id),
            store.saved_house(ruleset),
            ruleset.schema.house.record(),
        )
        noun = f"house rules for {rules.name}"
        chosen = [n for n in rules.setup().notation if getattr(kept, n) != getattr(stock, n)]
        house = replace(house, **{name: getattr(kept, name) for name in chosen})
        if kept == house:
            self._already_here += [] if house == stock else [noun]
        elif kept == store.with_notation(rules, stock):
            _write(store.house_key(ruleset), save.house_line(ruleset, house))
            self._added.append(noun)
        else:
            self._remarks.append(f"Your own {noun} stay in force.")


def _write(key: str, line: str) -> None:
    """Write a line to storage, or raise `_StorageFull` if it is refused."""
    if not browser.keep(key, line):
        raise _StorageFull


def _stage(fight: StoredFight) -> None:
    """Queue a fight in the glue, to be written to the database with the next batch."""
    head, entries = fight.head, "\n".join(fight.lines[1:])
    browser.stage(
        head.id, head.title, saves.status(head), fight.lines[0], head.cursor, head.length, entries
    )


async def _begin_adding(fights: list[StoredFight]) -> None:
    """Start adding these fights to the database, without waiting for the write to finish."""
    for fight in fights:
        _stage(fight)
    await browser.Request("addStaged")


async def _await_results(count: int) -> list[str]:
    """Wait for the batch of `count` fights being added, and return a word for each.

    The word is "added", or else "same" or "other" for what its id already held. It raises
    `_StorageFull` if the batch could not be written.
    """
    verdicts = (await browser.Request("verdicts")).split() if count else []
    if len(verdicts) < count:
        raise _StorageFull
    return verdicts


async def _parse(fight: StoredFight) -> Fight:
    """Parse a stored fight in full, in slices so that the page stays responsive."""
    return await in_slices(save.read_fight(fight.lines))


def _copy_of(fight: StoredFight) -> StoredFight:
    """Return a copy of a stored fight under a new id and title.

    The id is derived from the original, so that importing the file again finds the same copy.
    """
    copy_id = f"{binascii.crc32(fight.lines[0].encode()):08x}"
    head = replace(saves.as_copy(fight.head), id=copy_id)
    return StoredFight(
        head, [save.copied_head_line(fight.lines[0], head.id, head.title)] + fight.lines[1:]
    )


def _tally(nouns: list[str]) -> str:
    """Return a phrase that counts and lists these nouns, such as "2 fights and 1 fighter"."""
    parts = [counted(nouns.count(noun), noun) for noun in _COUNTED if noun in nouns]
    parts += [noun for noun in nouns if noun not in _COUNTED]
    return " and ".join(filter(None, [", ".join(parts[:-1])] + parts[-1:]))

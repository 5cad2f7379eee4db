"""Takes in a backup as it is read. It replaces nothing, and adds nothing that is here already."""

from __future__ import annotations

import binascii
from dataclasses import replace

from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Invalid
from rules.engine.history.fight import Fight
from rules.engine.state.position import House
from rules.engine.syncing.versions import relation
from rules.engine.values.text import counted
from rules.formats import export, save
from rules.formats.export import Contents, StoredFight
from rules.games.catalogue import about
from rules.games.common.groups import ENCOUNTER, PARTY, Group
from rules.games.common.setup import Recruit
from web.app.fight import saves
from web.app.fight.session import Session, session_of
from web.app.library import store
from web.app.sharing.incoming import merge, receive_fight
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.figures import in_slices

_MOST_REMARKS = 20
_COUNTED = ("fight", "fighter", ENCOUNTER)


class _Full(Exception):
    pass


class Restoring:
    """Of the file that was last chosen."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.is_cancelled = False
        self._added: list[str] = []  # a noun for each thing
        self._known: list[str] = []
        self._remarks: list[str] = []

    async def run(self) -> list[str]:
        """Returns what there is to say. A file of one fight is opened instead."""
        self._app.save()
        reader, is_last, ending = export.Reader(), False, []
        earlier = Contents([], [], [], [], [])  # whose fights are being written
        try:
            while not (is_last or self.is_cancelled):
                piece = await browser.Request("nextPiece")
                is_last = browser.percent_read() == 100
                contents = await in_slices(reader.read(piece, is_last))
                await self._take(earlier)
                if is_last and self._is_one_fight(contents):
                    await self._open(contents.fights[0])
                    return []
                await _begin_adding(contents.fights)
                earlier = contents
            await self._take(earlier)
            ending = [] if is_last else ["Stopped. Importing the file again adds the rest."]
        except _Full:
            ending = ["This browser’s storage is full or blocked, so the rest was not imported."]
        known = [f"Already here: {_tally(self._known)}."] if self._known else []
        more = len(self._remarks) - _MOST_REMARKS
        remarks = self._remarks[:_MOST_REMARKS] + ([f"And {more} more."] if more > 0 else [])
        return [self.summary()] + known + ending + remarks

    def summary(self) -> str:
        return f"Imported {_tally(self._added) or 'nothing'}."

    def _is_one_fight(self, contents: Contents) -> bool:
        others = (self._added, self._known, self._remarks, contents.recruits, contents.houses)
        return len(contents.fights) == 1 and not (
            any(others) or contents.groups or contents.problems
        )

    async def _open(self, fight: StoredFight) -> None:
        await _begin_adding([fight])
        if await browser.Request("verdicts") == "added":
            await self._app.arrive("fight", fight.head.id)
        else:
            await receive_fight(self._app, await _read(fight))

    async def _take(self, contents: Contents) -> None:
        self._remarks += contents.problems
        for fight, verdict in zip(contents.fights, await _verdicts(len(contents.fights))):
            if verdict == "other" and not await self._fills_in(fight):
                await _begin_adding([_copy_of(fight)])
                verdict = (await _verdicts(1))[0]
            (self._added if verdict == "added" else self._known).append("fight")
        for ruleset, recruit in contents.recruits:
            self._take_fighter(ruleset, recruit)
        for ruleset, group in contents.groups:
            self._take_group(ruleset, group)
        for ruleset, house in contents.houses:
            self._take_house(ruleset, house)

    async def _fills_in(self, fight: StoredFight) -> bool:
        """If the fight is here at that very position, its log gains whatever it lacks."""
        try:
            found = await saves.peek(self._app, fight.head.id)
        except Invalid:
            return False  # the damaged one stays aside, and this comes in beside it
        if not found or found[0].ruleset is not fight.head.ruleset:
            return False
        if relation(found[0], fight.head) != "same":
            return False
        session = session_of(self._app, found[0].id) or Session(self._app, saves.claim(found), True)
        filled = await merge(session, await _read(fight), follows=False)
        session.save()
        if filled:
            self._remarks.append(
                f"The log of “{found[0].title}” has gained {counted(filled, 'result')}."
            )
        return True

    def _take_fighter(self, ruleset: RuleSet, recruit: Recruit) -> None:
        name, is_new = store.place_for(ruleset, recruit)
        if is_new:
            _keep(
                store.fighter_key(ruleset, name),
                save.recruit_line(ruleset, replace(recruit, name=name)),
            )
        (self._added if is_new else self._known).append("fighter")

    def _take_group(self, ruleset: RuleSet, group: Group) -> None:
        group, is_new = store.placed(ruleset, group)
        if is_new:
            _keep(store.group_key(ruleset, group.kind, group.name), save.group_line(ruleset, group))
        noun = f"the party “{group.name}”" if group.kind == PARTY else group.kind
        (self._added if is_new else self._known).append(noun)

    def _take_house(self, ruleset: RuleSet, house: House) -> None:
        """Choosing how numbers are typed makes no house rules, but that choice stays in force."""
        rules, kept, stock = (
            about(ruleset.id),
            store.kept_house(ruleset),
            ruleset.schema.house.record(),
        )
        noun = f"house rules for {rules.name}"
        chosen = [n for n in rules.setup().notation if getattr(kept, n) != getattr(stock, n)]
        house = replace(house, **{name: getattr(kept, name) for name in chosen})
        if kept == house:
            self._known += [] if house == stock else [noun]
        elif kept == store.with_notation(rules, stock):
            _keep(store.house_key(ruleset), save.house_line(ruleset, house))
            self._added.append(noun)
        else:
            self._remarks.append(f"Your own {noun} stay in force.")


def _keep(key: str, line: str) -> None:
    if not browser.keep(key, line):
        raise _Full


def _stage(fight: StoredFight) -> None:
    head, entries = fight.head, "\n".join(fight.lines[1:])
    browser.stage(
        head.id, head.title, saves.status(head), fight.lines[0], head.cursor, head.length, entries
    )


async def _begin_adding(fights: list[StoredFight]) -> None:
    for fight in fights:
        _stage(fight)
    await browser.Request("addStaged")


async def _verdicts(count: int) -> list[str]:
    verdicts = (await browser.Request("verdicts")).split() if count else []
    if len(verdicts) < count:
        raise _Full
    return verdicts


async def _read(fight: StoredFight) -> Fight:
    return await in_slices(save.read_fight(fight.lines))


def _copy_of(fight: StoredFight) -> StoredFight:
    """Its id comes from the original, so that a second import finds it."""
    copy_id = f"{binascii.crc32(fight.lines[0].encode()):08x}"
    head = replace(saves.as_copy(fight.head), id=copy_id)
    return StoredFight(
        head, [save.copied_head_line(fight.lines[0], head.id, head.title)] + fight.lines[1:]
    )


def _tally(nouns: list[str]) -> str:
    parts = [counted(nouns.count(noun), noun) for noun in _COUNTED if noun in nouns]
    parts += [noun for noun in nouns if noun not in _COUNTED]
    return " and ".join(filter(None, [", ".join(parts[:-1])] + parts[-1:]))

"""A seeded evening at a live table, on a network that drops, repeats, delays and reorders."""

import json
from dataclasses import replace

from rules.analysis.work import finished
from rules.engine import NOBODY, Choice, Roll, counted_on, stamped, stamped_if_new
from rules.engine.history.sharing import Mask
from rules.engine.syncing import views
from rules.engine.syncing.authority import Authority, player_asked
from rules.engine.syncing.masks import with_masks
from rules.engine.syncing.requests import as_given, sharing_of
from rules.errors import Refusal
from rules.formats import save
from rules.live.guest import Guest
from rules.live.host import Host
from rules.text.posts import for_players
from tests.support.play_probes import Luck, new_fight, random_declaration, random_edit

PLAYERS = ("Ana", "Cade", "Eirik")


def reloaded(fight):
    return save.resumed(finished(save.read_fight(save.fight_lines(fight))))


def through_json(data):
    return json.loads(json.dumps(data))


class Bookkeeper(Authority):
    """Writes down what becomes of each request for a move."""

    def __init__(self, luck):
        def dice(question):
            is_moot = isinstance(question, Choice) and question.is_moot
            return luck.supply(question) if isinstance(question, Roll) or is_moot else None

        super().__init__("gm", dice, dice)
        self.taken, self.played, self.refused = [], [], []

    def _taken(self, fight, request):
        self.taken.append((request.device, request.number))
        return super()._taken(fight, request)

    def _begun(self, fight, request):
        after = super()._begun(fight, request)
        if after.last_run is fight.last_run:
            assert after.sharing.receipt(request.device).refusal
            assert (after.position, after.cursor) == (fight.position, fight.cursor)
            self.refused.append((request.device, request.number))
        else:
            assert request.move.who == request.seat
            self.played.append((request.device, request.number))
        return after


class Gm:
    def __init__(self, ruleset_id, luck):
        self.luck, self.authority, self.ruleset_id = luck, Bookkeeper(luck), ruleset_id
        self.host, self.fights = Host(""), 0
        self.begin()

    def begin(self):
        self.fights += 1
        fight = new_fight(self.ruleset_id, self.luck, 5)
        fight = replace(fight, id=f"fight{self.fights}", players_side="Party")
        fight = stamped(fight, "gm") if fight.cursor else fight
        self.fight = replace(fight, sharing=sharing_of(fight))
        self.host.show(self.fight)

    def reload(self):
        self.host = Host.unpacked(through_json(self.host.packed()))
        self.fight = reloaded(self.fight)

    def play(self, move):
        before = self.fight
        try:
            fight = before.play(move, self.authority.supply(before, move))
        except Refusal:
            return
        self.fight = self.authority.after_change(before, stamped_if_new(before, fight, "gm"), move)

    def travel(self, fight):
        self.fight = self.authority.after_undo(self.fight, counted_on(fight, "gm"))

    def act(self):
        """Mostly do what the fight waits for, and sometimes get in the players' way."""
        luck, fight, deed = self.luck, self.fight, self.luck.below(24)
        position, question = fight.position, fight.question()
        actor = position.find(position.actor)
        foes = [f for f in position.fighters if f.side != "Party"]
        if position.is_decided() or not position.standing() or fight.cursor > 25:
            self.begin()
        elif deed < 2:
            self.play(random_edit(fight, luck))
        elif deed == 2 and fight.can_cancel():
            self.fight = self.authority.after_change(fight, fight.cancel())
        elif deed == 2 and fight.cursor > fight.floor:
            self.travel(fight.undo())
        elif deed == 3 and fight.cursor < fight.length and not fight.can_cancel():
            self.travel(fight.redo())
        elif deed == 4 and foes:
            foe = luck.pick(foes)
            mask = Mask(foe.id, foe.name, luck.pick(["", "Shape"]), luck.one_in(2), luck.one_in(3))
            self.fight = with_masks(fight, [mask], "gm")
        elif question and (deed < 8 or not player_asked(fight)):
            answered = fight.answer(luck.supply(question), self.authority.supply(fight))
            self.fight = self.authority.after_answer(fight, stamped_if_new(fight, answered, "gm"))
        elif not question and (deed < 7 or (actor and actor.side != "Party")):
            self.play(random_declaration(fight, luck))

    def messages(self):
        if self.host.has_unserved():
            self.fight = self.host.serve(self.fight, self.authority)
        return self.host.updates(self.fight)


class Phone:
    def __init__(self, name, luck):
        self.name, self.luck, self.guest = name, luck, Guest(name.lower())
        self.copies, self.view, self.seat = {}, None, None
        self.is_awake, self.own_dice, self.made = True, luck.one_in(2), []

    def reload(self):
        self.guest = Guest.unpacked(through_json(self.guest.packed()))
        self.view = self.view and finished(save.read_fight(save.fight_lines(self.view)))

    def hear(self, text):
        self.guest.hear(text)
        if self.guest.unread:
            view = self.guest.unread_view()
            mine = self.view if self.view and self.view.id == view.id else None
            fight = self.guest.take_in(view, mine)
            if fight:
                self.view, self.seat = fight, self.guest.update.seat

    def act(self):
        view, luck = self.view, self.luck
        if view is None or sharing_of(view).requests:
            return
        position, asked = view.position, view.pending_question
        is_over = position.is_decided() or not position.standing()
        if self.seat is None:
            named = [f.id for f in position.fighters if f.name == self.name]
            self.guest.ask_for(view.id, (named + [NOBODY])[0])
        elif asked and asked.who and asked.who == self.seat:
            question = Choice(0, ("reply",), asked.options)
            if asked.dice:
                question = Roll("", ("reply",), asked.dice[0], asked.dice[1], keeps=asked.dice[2])
            self.request(None, (as_given(question, luck.supply(question)),))
        elif self.seat and position.actor in (NOBODY, self.seat) and not (asked or is_over):
            self.request(random_declaration(view, luck), ())

    def request(self, move, answers):
        sender, time = (self.guest.device, len(self.made) + 1), self.view.position.time()
        self.view = views.with_request(
            self.view, sender, self.seat, time, move, answers, self.own_dice
        )
        self.view = views.as_sent(self.view)
        self.made.append((self.view.id, sender))


class Evening:
    def __init__(self, ruleset_id, seed):
        self.luck = luck = Luck(seed)
        self.gm = Gm(ruleset_id, luck)
        self.phones = [Phone(name, luck) for name in PLAYERS + ("Watcher",)]
        self.phones[luck.below(4)].is_awake = False  # It joins late.
        self.in_flight, self.retained, self.is_stormy = [], {}, True

    def send(self, phone, is_for_the_gm, text):
        if not (self.is_stormy and self.luck.one_in(6)):
            self.in_flight.append((phone, is_for_the_gm, text))

    def flush(self):
        by_key = {phone.name: phone for phone in self.phones}
        for key, text in self.gm.messages():
            self.retained[key] = text
            self.send(by_key[key], False, text)
        for phone in self.phones:
            report = phone.guest.report(phone.view, phone.own_dice) if phone.is_awake else ""
            if report:
                self.send(phone, True, report)

    def deliver(self):
        luck, count = self.luck, len(self.in_flight)
        place = luck.below(count) if self.is_stormy and luck.one_in(3) else 0
        phone, is_for_the_gm, text = self.in_flight[place]
        if not (self.is_stormy and luck.one_in(8)):
            del self.in_flight[place]
        if is_for_the_gm:
            self.gm.host.hear(phone.name, text)
        elif phone.is_awake:
            phone.hear(text)

    def wake(self, phone):
        phone.is_awake = True
        if phone.name in self.retained:
            phone.hear(self.retained[phone.name])
        phone.guest.exchange.doubt()

    def ring_alarms(self):
        for phone in self.gm.host.phones:
            phone.exchange.try_again()
        for phone in self.phones:
            phone.guest.try_again()

    def step(self):
        luck, phone, deed = self.luck, self.luck.pick(self.phones), self.luck.below(60)
        if deed == 0:
            self.gm.reload()
        elif deed == 1:
            phone.reload()
        elif deed == 2:
            phone.is_awake = False
        elif deed < 8:
            self.wake(phone)
        elif deed == 8:  # The relay restarts.
            self.in_flight, self.retained = [], {}
        elif deed < 16:
            self.ring_alarms()
        elif deed < 34:
            self.gm.act()
        else:
            for each in self.phones:
                if each.is_awake:
                    each.act()
        self.flush()
        for _ in range(luck.below(9)):
            if self.in_flight:
                self.deliver()
                self.flush()

    def settle(self):
        """The network mends, and each phone wakes. The table must then fall silent by itself."""
        self.is_stormy = False
        for phone in self.phones:
            self.wake(phone)
        for _ in range(8):
            self.ring_alarms()
            self.flush()
            for _ in range(500):
                if not self.in_flight:
                    break
                self.deliver()
                self.flush()
        self.ring_alarms()
        self.flush()
        assert self.in_flight == [], "The table never falls silent"


def what_is_shown(view):
    return [view.id, view.title, view.position, view.pending_question, view.past(), view.counters]


def evening(ruleset_id, seed, steps):
    """Play an evening, check how it ends, and return counts of what happened in it."""
    table = Evening(ruleset_id, seed)
    for _ in range(steps):
        table.step()
    table.settle()
    gm, books = table.gm, table.gm.authority
    truth = what_is_shown(for_players(gm.fight, "Party"))
    for phone in table.phones:
        assert what_is_shown(phone.view) == truth, phone.name + " is out of step"
        assert phone.guest.exchange.is_answering and sharing_of(phone.view).requests == ()
        assert phone.seat == gm.host.find(phone.name).seat
        for fight_id, sender in phone.made:
            assert books.taken.count(sender) in ((1,) if fight_id == gm.fight.id else (0, 1))
    decided = books.played + books.refused
    assert len(set(decided)) == len(decided)
    assert len(set(gm.host.taken())) == len(gm.host.taken())
    return {"played": len(books.played), "refused": len(books.refused), "fights": gm.fights}

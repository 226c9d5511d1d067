"""Effects, triggers and scoring rules in words."""

from __future__ import annotations

from ...model import expressions as e
from ...model import triggers as t
from ...model.problems import counted
from ...model.victory import Score
from .english import joined, possessive, quoted, sentence
from .phrases import Phrases

DAMAGE = {
    "cut": "with roads and rails cut",
    "damaged": "damaged",
    "rubble": "rubble",
    "crater": "cratered",
    "bridge_out": "with the bridge out",
}
_MOMENTS = {
    "turn_start": "at the start of {} turn",
    "after_movement": "after {} movement",
    "after_fire": "after {} fire phase",
    "turn_end": "at the end of {} turn",
    "any_time": "at any time in {} turn",
}


class Words(Phrases):
    """Plain English for any part of a scenario. `trigger` and `score` give sentences; the rest, phrases."""

    def effect(self, effect: t.Effect) -> str:
        match effect:
            case t.Reveal():
                return self._passive(effect.units, None, "{is} revealed")
            case t.Release():
                return self._passive(effect.units, None, "{is} released")
            case t.RollToRelease():
                picks = self.number(effect.picks)
                roll = "1" if effect.needs == 1 else f"{effect.needs} or less"
                return (
                    f"{self.side(effect.side)} picks up to {picks} of the unreleased "
                    f"{self.subject(effect.units)[0]} and rolls a die for each, releasing it on a {roll}"
                )
            case t.ChangeMap():
                return self._map_change(effect)
            case t.ChangeRule():
                return f"from then on, {self.option(effect.option, effect.value)}"
            case t.AddPoints():
                return self._earns(effect.side, effect.points)
            case t.AddUnits():
                units = self.amount(effect.count, self.type(effect.type), self.type(effect.type, True))
                where = f"placed at once {self.within(effect.zone)}" if effect.zone else "ready to enter"
                return f"{self.force(effect.group)} gains {units}, {where}"
            case t.HarmUnits():
                harm = {
                    "disable": "{is} disabled",
                    "attack": f"{{is}} attacked at a strength of {self.number(effect.amount)}",
                    "part": f"{{loses}} {self.number(effect.amount)} of {{its}} {self.part(effect.part)}",
                }
                return self._passive(effect.units, effect.most, harm[effect.how])
            case t.RemoveUnits():
                fate = (
                    "{is} withdrawn, as if escaped" if effect.fate == "escaped" else f"{{is}} {effect.fate}"
                )
                return self._passive(effect.units, effect.most, fate)
            case t.Announce():
                return f"the players are told {quoted(effect.text)}"
            case t.EndGame():
                return "the game ends"

    def trigger(self, trigger: t.Trigger) -> str:
        whose = "any side's" if trigger.side is None else possessive(self.side(trigger.side))
        if trigger.moment == "round_end":
            moment = "at the end of a game turn"
        elif trigger.moment == "any_time" and trigger.side is None:
            moment = "at any time"
        else:
            moment = _MOMENTS[trigger.moment].format(whose)
        turns = self.turns(trigger.first_turn, trigger.last_turn)
        when = "" if trigger.when == e.ALWAYS else f"if {self.condition(trigger.when)}"
        if not trigger.repeats and not when and not turns:
            turns = "on turn 1"
        elif not trigger.repeats and not when and trigger.last_turn is None:
            turns = f"on {self.turn(trigger.first_turn)}"
        effects = "; ".join(map(self.effect, trigger.effects)) or "nothing happens"
        often = " This repeats." if trigger.repeats else " This happens only once." * bool(when)
        return sentence(f"{', '.join(filter(None, (turns, moment, when)))}: {effects}") + often

    def turns(self, first: e.Number, last: e.Number | None) -> str:
        """Empty for the whole game."""
        if last is None:
            return "" if self.fixed(first) == 1 else f"from {self.turn(first)} on"
        return f"on {self.turn(first)}" if first == last else f"from {self.turn(first)} to {self.turn(last)}"

    def score(self, score: Score) -> str:
        each = score.per and f"each {self.things(score.per, many=False)}"
        things = each if score.units is None else self.each(score.units)
        reason = f" for {things}" if things else ""
        if score.when != e.ALWAYS:
            reason += f"{',' * bool(things)} if {self.condition(score.when)}"
        if isinstance(score.points, e.Steps) and self.fixed(score.points) is None:
            table = self.steps(score.points, lambda points: counted(points, "point"))
            return sentence(f"{self.side(score.side)} scores{reason}{':' * bool(reason)} {table}")
        return sentence(self._earns(score.side, score.points) + reason)

    def _earns(self, side: str, points: e.Number) -> str:
        value = self.fixed(points)
        if value is not None and value < 0:
            return f"{self.side(side)} loses {counted(-value, 'point')}"
        return f"{self.side(side)} scores {self.amount(points, 'point')}"

    def _passive(self, units: e.Selector, most: e.Number | None, predicate: str) -> str:
        words, many = self.subject(units)
        if most is not None:
            words, many = (
                f"up to {self.number(most)} of the {words.removeprefix('the ')}, picked by dice,",
                True,
            )
        elif not units.unit:
            words = f"all {words}"
        for key, one, several in (
            ("{is}", "is", "are"),
            ("{loses}", "loses", "lose"),
            ("{its}", "its", "their"),
        ):
            predicate = predicate.replace(key, several if many else one)
        return f"{words} {predicate}"

    def _map_change(self, change: t.ChangeMap) -> str:
        where = self.within(change.zone)
        results = [f"becomes {self.terrain(change.terrain)}"] if change.terrain else []
        if change.damage:
            results.append(f"is left {DAMAGE[change.damage]}".replace("left rubble", "left as rubble"))
        return f"the ground {where} {joined(results)}" if results else f"all damage {where} is repaired"

"""A bot that hunts from its vehicle until it has the bag, and starts for home in good time."""

from collections.abc import Sequence
from math import dist
from typing import Any, ClassVar, Final

from msgspec import structs

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.geometry import Point, offset
from fullsteam.engine.paths import Path, end_of, pose_of
from fullsteam.engine.prompts import Answer, Choice, Order, Prompt
from fullsteam.engine.referee import Referee
from fullsteam.rulesets.steam.bot import reasons
from fullsteam.rulesets.steam.bot.advice import is_of_use, usual_orders
from fullsteam.rulesets.steam.bot.dangers import is_hostile, is_in_harms_way, is_menaced, threats
from fullsteam.rulesets.steam.bot.errands import beside, camp_chair, errand
from fullsteam.rulesets.steam.model.crowds import Crowd
from fullsteam.rulesets.steam.model.herds import in_view, is_down, is_on_top, species_of
from fullsteam.rulesets.steam.model.party import awaited_by, crew_of, is_disabled, is_stranded
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import gap_between, in_camp, nearest_to
from fullsteam.rulesets.steam.model.units import every, find, the, the_firer
from fullsteam.rulesets.steam.orders import crews, firing, routes
from fullsteam.rulesets.steam.rules.crew_and_armament import gun_arc, ports_on
from fullsteam.rulesets.steam.rules.house import trophies
from fullsteam.rulesets.steam.rules.house.animals import SWINGS
from fullsteam.rulesets.steam.rules.house.spotting import screened_by

# Inches a turn in the long run, with something in hand: faults stop a vehicle half the time.
STEAMING: Final = 1.25
WALKING: Final = 2.5
FIRING_RANGE: Final = 7.0


class Tactical(Bot[Safari]):
    skims: ClassVar[bool] = True
    unjams: ClassVar[bool] = True

    def __init__(self, rules: Referee[Any], view: Safari) -> None:
        super().__init__(rules, view)
        self._game: Crowd[Animal] | None = None
        self._threats: Crowd[Animal] | None = None
        self._turns_left = view.scenario.turns - view.turn + 1
        # The points still to be found, beyond those that are home or on their way.
        on_the_way = sum(species_of(view, a).trophy for a in every(view, Animal) if a.carrier)
        self._wanting = view.scenario.bag - trophies.points(view) - on_the_way

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        safari = self.view
        match prompt.kind:
            case "crew":
                return self._command(prompt, the(safari, Vehicle, prompt.unit))
            case "drive":
                return self._drive(the(safari, Vehicle, prompt.unit))
            case "walk":
                return self._walk(the(safari, Hunter, prompt.unit))
            case "fire":
                return self._fire(prompt)
        return prompt.default

    def reason(self, prompt: Prompt, answer: Answer) -> str:
        safari = self.view
        if prompt.kind == "herd":
            return "The chart is as fair as anyone."
        member = the(safari, Member, prompt.unit)
        if prompt.kind == "fire":
            return reasons.for_shot(safari, prompt, str(answer))
        if not isinstance(answer, tuple):
            return reasons.for_crew(safari, member, str(answer))
        pace = STEAMING if isinstance(member, Vehicle) else WALKING
        if self._is_homing(member, pace):
            return reasons.for_homing(member, answer, bagged=self._wanting <= 0)
        return reasons.for_hunting(safari, member, answer, self._prize(member))

    # The state of the hunt.

    def _home(self, member: Member) -> Point:
        return self.view.scenario.ground.way_home(member.at) or member.at

    def _is_homing(self, member: Member, pace: float) -> bool:
        return self._wanting <= 0 or dist(member.at, self._home(member)) >= pace * self._turns_left

    def _appeal(self, member: Member, animal: Animal, hauls: bool) -> float:
        """What an animal is worth, against the trouble of reaching it and bringing it down."""
        safari, species = self.view, species_of(self.view, animal)
        if (species.heavy and not hauls) or safari.scenario.ground.is_steep(animal.at):
            return 0.0
        work = 0.0 if is_down(safari, animal) else (species.stamina - animal.damage) / 3 + 10
        if isinstance(member, Vehicle) and not gun_arc(safari, member).covers(animal):
            work += 5  # So that it does not swing from one to another, and fire at neither.
        return min(species.trophy, max(self._wanting, 1)) / (
            2 + gap_between(safari, member, animal) + work
        )

    def _prize(self, member: Member) -> Animal | None:
        safari = self.view
        if self._game is None:
            staying = [a for a in in_view(safari) if a.mood not in ("flee", "leave", "stampede")]
            self._game = Crowd(safari, trophies.lying(safari) + staying)
        game, best, most = self._game.nearest_few(member), None, 0.0
        heavy = any(species_of(safari, animal).heavy for animal in game)
        hauls = heavy and isinstance(member, Vehicle) and trophies.can_haul(safari, member)
        for animal in game:
            if (appeal := self._appeal(member, animal, hauls)) > most:
                best, most = animal, appeal
        return best

    def _hunting_ground(self, member: Member) -> Point:
        scenario = self.view.scenario
        middle = scenario.width / 2, scenario.height / 2
        return min(scenario.ground.spoors, key=lambda spoor: dist(member.at, spoor), default=middle)

    # Orders.

    def _command(self, prompt: Prompt, vehicle: Vehicle) -> Answer:
        assert isinstance(prompt.input, Choice)
        safari, offered = self.view, [option.value for option in prompt.input.options]
        crewed, menaced = bool(crew_of(safari, vehicle)), is_menaced(safari, vehicle)
        if vehicle.ticking:
            if vehicle.fault_turns <= 1 and vehicle.repairer and crews.STAND_CLEAR in offered:
                return crews.STAND_CLEAR
            if vehicle.fault_turns <= 1 and crewed and prompt.default == crews.CARRY_ON:
                return crews.CARRY_ON if vehicle.repairer else crews.ALL_OUT
            return prompt.default
        if vehicle.fault == "gun-jam" and not self.unjams:
            usual = [
                each for each in usual_orders(safari, vehicle) if not each.startswith(crews.REPAIR)
            ]
            prompt = structs.replace(prompt, default=usual[0] if usual else crews.CARRY_ON)
        if self._should_walk(vehicle):
            return crews.ALL_OUT if crewed and not menaced else crews.CARRY_ON
        if str(prompt.default).startswith(crews.FETCH) and self._wanting <= 0:
            return crews.CARRY_ON
        return prompt.default

    def _should_walk(self, vehicle: Vehicle) -> bool:
        """Whether the vehicle will not get its crew home, and the bag can do without its load."""
        safari = self.view
        if is_disabled(safari, vehicle):
            return True
        load = sum(
            species_of(safari, animal).trophy for animal in trophies.carried(safari, vehicle)
        )
        run = dist(vehicle.at, self._home(vehicle))
        late = run > STEAMING * (self._turns_left - vehicle.fault_turns)
        return late and self._wanting + load <= 0 and not in_camp(safari, vehicle)

    def _drive(self, vehicle: Vehicle) -> Path:
        safari = self.view
        waiting = awaited_by(safari, vehicle)
        goal, prize = vehicle.at, None
        if self._is_homing(vehicle, STEAMING):
            goal = goal if in_camp(safari, vehicle) else self._home(vehicle)
        elif prize := self._prize(vehicle):
            goal = prize.at
        else:
            goal = self._hunting_ground(vehicle)
        if vehicle.runaway:
            return routes.steer(safari, vehicle, vehicle.at if waiting else goal)[0]
        if not self._is_safe(vehicle, ()):
            return self._sidestep(vehicle)
        if waiting or (prize and prize in crews.fetchable(safari, vehicle)):
            return ()
        target = nearest_to(safari, vehicle, self._threats_to(vehicle)) if prize else None
        for animal in (self._gnawer(vehicle), target, prize):
            if animal and self._is_in_hand(vehicle, animal):
                return self._bear_on(vehicle, animal)
        legs = routes.steer(safari, vehicle, goal)[0]
        if vehicle.fault == "steering":  # It would be better to wait than to be carried past.
            end = end_of(pose_of(vehicle), legs)[:2]
            legs = legs if dist(end, goal) < dist(vehicle.at, goal) else ()
        return legs if self._is_safe(vehicle, legs) else ()

    def _gnawer(self, vehicle: Vehicle) -> Animal | None:
        """A carnosaur with its teeth in the vehicle, if there is time to turn on it."""
        if dist(vehicle.at, self._home(vehicle)) >= STEAMING * (self._turns_left - 2):
            return None
        gnawing = [each for each in self._threats_to(vehicle) if each.gnawing == vehicle.id]
        return next((each for each in gnawing if not is_on_top(self.view, each)), None)

    def _is_safe(self, vehicle: Vehicle, legs: Path) -> bool:
        place = end_of(pose_of(vehicle), legs)[:2]
        return not is_in_harms_way(self.view, vehicle, place, self._threats_to(vehicle))

    def _threats_to(self, vehicle: Vehicle) -> list[Animal]:
        if self._threats is None:
            self._threats = Crowd(self.view, threats(self.view))
        return self._threats.nearest_few(vehicle)

    def _sidestep(self, vehicle: Vehicle) -> Path:
        for swing in SWINGS:
            goal = offset(*vehicle.at, vehicle.heading + swing, vehicle.speed)
            legs = routes.steer(self.view, vehicle, goal)[0]
            if self._is_safe(vehicle, legs):
                return legs
        return ()

    def _is_in_hand(self, member: Member, animal: Animal) -> bool:
        """Whether it can be shot from here as well as from anywhere."""
        safari = self.view
        near = not is_down(safari, animal) and gap_between(safari, member, animal) <= FIRING_RANGE
        return near and not screened_by(safari, member.at, animal.at)

    def _bear_on(self, vehicle: Vehicle, animal: Animal) -> Path:
        """Point the gun, and with luck a port, at an animal."""
        safari = self.view
        gun = gun_arc(safari, vehicle)
        if gun.covers(animal) and ports_on(safari, vehicle, animal):
            return ()
        return routes.face(safari, vehicle, vehicle.bearing_to(animal) - 90 * round(gun.angle / 90))

    def _walk(self, hunter: Hunter) -> Path:
        safari = self.view
        vehicle = find(safari, Vehicle, hunter.rejoins)
        others_hunt = every(safari, Vehicle) and not is_stranded(safari)
        if vehicle and not self._should_walk(vehicle):
            goal = errand(safari, hunter)
        elif others_hunt or self._is_homing(hunter, WALKING):
            goal = None if in_camp(safari, hunter) else camp_chair(safari, hunter)
        elif prize := self._prize(hunter):
            goal = None if self._is_in_hand(hunter, prize) else beside(safari, hunter, prize)
        else:
            goal = self._hunting_ground(hunter)
        return routes.head_for(safari, hunter, goal)[0] if goal else ()

    def _fire(self, prompt: Prompt) -> Answer:
        assert isinstance(prompt.input, Choice)
        safari, stand = self.view, the_firer(self.view, prompt.unit)
        stand = firing.vehicle_at(safari, stand) or stand
        prize = self._prize(stand) if self._wanting > 0 else None
        for option in prompt.input.options:  # The most promising come first.
            if animal := find(safari, Animal, option.target):
                hunted = animal is prize and (animal.damage or self._is_in_hand(stand, animal))
                menacing = is_hostile(animal) and not is_down(safari, animal)
                stirring = animal is prize and is_down(safari, animal)
                if (hunted or menacing or stirring) and is_of_use(safari, prompt, option):
                    return option.value
        return firing.HOLD

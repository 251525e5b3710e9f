"""Seeded evenings as a family would play them. Run it to read one: LANGUAGE GAME."""

import random
import sys

from tests.play.table import Table

NAMES = ("Mia", "Ben", "Oma", "Jonas", "Lea", "Papa")


def watn_dat(seed=1, players=4, turns=30, words="easy", **settings):
    dice, settings = random.Random(seed), {"names": NAMES} | settings
    table = Table("watndat", players, seed=seed, options={"words": words}, **settings)
    for _ in range(turns):
        if table["phase"] == "round-end":
            table.pick("continue")
        table.wait(8)
        table.hold("left", 1)
        table.big()
        if dice.random() < 0.3:
            table.wait(63)
            table.press("big")
        else:
            table.wait(dice.randint(4, 50))
            table.press("big")
            guessers = [choice for choice in table["choices"] if choice.startswith("seat")]
            table.pick(dice.choice(guessers + guessers[:1]))
    table.wait(10)
    table.menu("finish", "yes")
    table.wait(40)
    return table


def wombat(seed=1, builds=30, roles="on", **settings):
    dice, settings = random.Random(seed), {"names": NAMES} | settings
    table = Table("wombat", 5, seed=seed, options={"roles": roles, "advanced": "on"}, **settings)
    while builds > 0:
        table.pick("start")
        table.wait(85)
        while table["phase"] != "over":
            table.big()
            table.wait(98)
            table.choose(f"towers-{dice.choice([0, 1, 1, 2, 2, 3])}")
            builds -= 1
            if table["phase"] == "first-vote":
                table.wait(6)
                table.pick("count")
                table.wait(20)
                table.big()
                table.wait(6)
                table.choose(dice.choice(table["choices"] + ["nobody"] * 3))
        table.wait(6)
        table.pick("reveal")
        while "rematch" not in table["choices"] or table["highlight"] == "next-card":
            table.pick(table["choices"][0])
        if builds > 0:
            table.wait(10)
            table.big()
    return table


if __name__ == "__main__":
    language, game = sys.argv[1:]
    moments = {}
    for line in {"watndat": watn_dat, "wombat": wombat}[game](language=language).heard:
        if "say" in line and line["key"] != "count":
            moments.setdefault(line["t"], []).append(line["say"])
    for time, said in moments.items():
        print(f"{time:6.0f}", *said)

"""Each kind of moment, over the screens that it plays on."""

from msgspec.structs import replace

from pi_app.games.watn_dat import pictures as watn_dat
from pi_app.games.wombat import pictures as wombat
from pi_app.model.views import Moment
from tests.display.samples import samples


def moments(crowded):
    screens = samples(crowded)
    seats = [score.seat for score in screens["ready"].board.scores]
    word = "Donaudampfschifffahrtskapitänin!" if crowded else "Giraffe"
    who = seats[0 if crowded else 3].name
    guess = Moment("guess", f"{who}, in 9 seconds!", "", None, (seats[3], *seats[:2]), (2, 1, 1))
    points = "Böser Wombat +2" if crowded else "Good +1"
    towers = Moment("towers", "2 towers", points, wombat.towers(2))
    shows = {
        "guess": ("ready", guess),
        "guess-word": ("ready", replace(guess, large=word)),
        "guess-last": ("round-end", replace(guess, large=word)),
        "guess-choices": ("over", guess),
        "miss": ("ready", Moment("miss", "The word was", word)),
        "miss-cards": ("round-end", Moment("miss", "Nobody got it", picture=watn_dat.cover())),
        "towers": ("first-vote", towers),
        "vote": ("poster", Moment("vote", f"{who} is out", seats=(seats[3],))),
        "vote-nobody": ("poster", Moment("vote", "Nobody is out", picture=wombat.pointing())),
        "team-win": ("team-wins", Moment("win")),
        "win": ("over", Moment("win")),
    }
    return {name: replace(screens[under], moment=show) for name, (under, show) in shows.items()}

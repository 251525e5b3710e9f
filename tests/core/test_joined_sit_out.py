from tests.core.test_seats import NAMES, begin, end
from tests.play.table import at_home


def test_somebody_who_sat_out_and_was_then_joined_sits_out_no_more_than_the_others():
    table, here = at_home(names=NAMES), {*NAMES[1:7], "Jo"}
    begin(table, "wombat", NAMES[:7], "name-1")
    end(table, "rematch")
    table.controller.box.evening.remembered.people.join("ada", "jo")
    benched = []
    for _ in range(14):
        end(table, "rematch")
        benched += here - {*table["names"]}
    assert sorted(benched) == sorted([*here, *here])

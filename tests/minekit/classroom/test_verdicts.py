"""How a verdict follows from observations. No program is played here."""

from hypothesis import given
from hypothesis import strategies as st

from minekit.classroom.observations import Broke, Held, Lacks, NotReached
from minekit.classroom.results.verdicts import Evidence
from minekit.classroom.verdicts import decide

NAMES = ["a corner", "an edge", "a win"]
SITUATIONS = st.sampled_from(NAMES)
HELD = st.builds(Held, SITUATIONS)
BROKE = st.builds(Broke, st.builds(Evidence, expected=SITUATIONS, actual=st.sampled_from("01")))
MISSED = st.builds(NotReached, SITUATIONS, st.just(Evidence("it stopped")))
LACKS = st.just(Lacks("it has none"))
ANYTHING = st.lists(HELD | BROKE | MISSED | LACKS, max_size=6)
NEEDS = st.lists(SITUATIONS, max_size=2)


def of_kind(kind, observations):
    return [each for each in observations if isinstance(each, kind)]


@given(ANYTHING, NEEDS)
def test_it_fails_exactly_when_something_broke(observations, needs):
    assert (decide(observations, needs)[0] == "fail") == bool(of_kind(Broke, observations))


@given(st.lists(HELD | MISSED | LACKS, max_size=6), NEEDS)
def test_it_passes_exactly_when_all_that_was_wanted_was_seen(observations, needs):
    seen = {each.situation for each in of_kind(Held, observations)}
    wanted = {*needs, *(each.situation for each in of_kind(NotReached, observations))}
    status, evidence = decide(observations, needs)
    assert (status == "pass") == bool(seen and wanted <= seen)
    if status == "pass":
        assert {name for name in NAMES if name in evidence.text} == seen


@given(ANYTHING, NEEDS, st.randoms())
def test_the_order_of_observations_changes_no_status(observations, needs, dice):
    shuffled = dice.sample(observations, len(observations))
    assert decide(shuffled, needs)[0] == decide(observations, needs)[0]


@given(st.lists(BROKE, min_size=1, max_size=6))
def test_each_symptom_is_listed_once(breaks):
    evidence = decide(breaks)[1]
    listed = [(evidence.expected, evidence.actual), *evidence.also]
    assert sorted(listed) == sorted({(b.evidence.expected, b.evidence.actual) for b in breaks})


def test_seeing_nothing_is_no_pass():
    assert decide([])[0] == "unknown"


def test_a_situation_that_was_needed_is_named():
    status, evidence = decide([Held("an edge")], needs=["an edge", "a corner"])
    assert (status, evidence.text) == ("unknown", "it was never seen that a corner")


def test_absent_takes_as_much_as_a_pass():
    lacks, missed = Lacks("no zero floods"), NotReached("an inner zero", Evidence("it hung"))
    assert decide([lacks])[0] == "absent"
    assert decide([lacks, missed])[0] == "unknown"


def test_a_lack_of_time_is_told_before_a_fault_in_the_way_and_that_before_a_doubt():
    reasons = [
        Evidence("in doubt"),
        Evidence(blocked_by="digits"),
        Evidence("no time", is_cut_short=True),
    ]
    missed = [NotReached("a win", reason) for reason in reasons]
    assert [decide(missed[:count])[1] for count in (1, 2, 3)] == reasons

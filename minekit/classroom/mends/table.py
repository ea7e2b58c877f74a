"""The mistakes that are written alike in Java and in Python. It knows no Minesweeper."""

from minekit.classroom.mends import conditions, names, statements
from minekit.classroom.mends.edits import (
    COMMON,
    KNOWN,
    RARE,
    Splices,
    Table,
    after,
    before,
    rows_of,
)
from minekit.classroom.mends.finders import (
    adding,
    any_of,
    delete,
    joining,
    matching,
    moving,
    one_of,
    renaming,
    swap,
    swap_all,
    where,
    whole,
)
from minekit.classroom.mends.tree import JUMPS, LOOPS, NAMES, Node

# Sentences that more than one table has
WRONG_WAY = "This test is the wrong way round."
RESET = "A variable should be set back next to this line. It still has its old value."
SIGNS = "The two signs of this operator are in the wrong order."
LINE_END = "A line ends in the wrong place here."
CAPITALS = "Capitals and small letters are different here, and should count as the same."
NO_ELSE = "This test is made even when the one above it held."
BRACKETS = "Without brackets, 'and' is worked out before 'or'."
# These mistakes can only show as a crash.
CATCH = "This catches another kind of error than the one that happens."
EMPTY = "An empty answer has no first letter."
ORDER = "The parts of this test are in the wrong order, so one is tried before it is safe."
CRASHES = (CATCH, EMPTY, ORDER)


def follows_an_if(statement: Node) -> bool:
    return any(each.is_a("If") for each in statement.beside(-1))


def _changes_its_test(statement: Node) -> bool:
    stored = {each.parts[0].name for each in statement.inside("Assignment")}
    return bool(stored & statement.parts[0].own_names) or "hasNext" in statement.parts[0].code


def _is_a_call(statement: Node) -> bool:
    return statement.is_a("ExpressionStatement") and not statement.inside("Literal")


def _is_no_count(test: Node) -> bool:
    """Hardly anybody writes the test of a for loop the wrong way round, or leaves a part out."""
    return not test.parent.is_a("ForLoop")


def _begins_a_method(first: Node) -> bool:
    return first.up("Method").inside("Statement")[0] is first


def _is_in_a_loop(node: Node) -> bool:
    return node.up(f"{LOOPS} Method").is_a(LOOPS) and node.type != "boolean"


def _is_worked_out(value: Node) -> bool:
    is_stored_in = value.parent.is_a("Assignment") and value is value.parent.parts[0]
    return names.may_be_a_number(value) and not (value.is_a(NO_SUMS) or is_stored_in)


def _turned_over(assignment: Node) -> list[Splices]:
    target, value = assignment.parts[0], assignment.parts[-1]
    return list(NEGATED(value)) if target.text == value.text else []


def _is_in_a_copy(node: Node) -> bool:
    statement = node.up("Statement Variable")
    return [each.code for each in statement.parent.parts].count(statement.code) > 1


ONE = r"\s*[-+]\s*1\b"
NO_SUMS = "Literal Test PrimitiveType"
PAIRS = "MethodInvocation ArrayAccess Tuple"
MAKES_A_STRING = r"\.(to[A-Z]\w+Case|lower|upper|trim|strip)\("
WIDER = any_of(swap(r"(?<![<-])<(?![=<])", "<="), swap(r"(?<![>-])>(?![=>])", ">="))
NARROWER = any_of(swap("<=", "<"), swap(">=", ">"))
TURNED = any_of(
    swap(r"==(?!=)", "!="), swap("!=", "=="), swap("<(=?)", ">{1}"), swap(">(=?)", "<{1}")
)
JOINERS = [("&&", "||"), (r"\|\|", "&&"), (r"\band\b", "or"), (r"\bor\b", "and")]
ONE_JOINER = any_of(*(swap(*pair) for pair in JOINERS))
EACH_JOINER = any_of(*(swap_all(*pair) for pair in JOINERS))
SIGN = any_of(swap(r"\+(?![+=])", "-"), swap(r"-(?![-=>])", "+"))
STEP = any_of(swap(r"\+\+", "--"), swap("--", "++"), swap(r"\+=", "-=", "="), swap("-=", "+="))
BY_ONE = whole("{0} - 1", "{0} + 1")
NEGATED = one_of(lambda node: [node.tree.syntax.negation.format(node.text)])
TRUTH = one_of(lambda node: [statements.OPPOSITES.get(node.text, node.text)])
OTHER_JUMP = swap(r"^(break|continue|return)(?=;?$)", "break", "continue", "return")
NEVER_RESET = adding(before, statements.first_resets)
KEPT = swap(r"^(\w+)\.\w+\(\)", "{1} = {0}")
TWO_UP = moving(before, lambda statement: statement.beside(-2))
PAST_A_NEIGHBOUR = any_of(moving(after, statements.next_two), TWO_UP)

COMPARISONS: Table = {
    "This loop stops one step early.": [(COMMON * 1.5, "LoopTest", WIDER)],
    "This loop goes one step too far.": [(COMMON * 1.5, "LoopTest", NARROWER)],
    "This test leaves out the value at its very limit.": [(COMMON, "Binary", WIDER)],
    "This test takes in one value too many.": [(COMMON * 1.4, "Binary", NARROWER)],
    WRONG_WAY: [(COMMON / 2, "Binary", where(_is_no_count, TURNED))],
    "This test makes the wrong comparison.": [
        (RARE / 2, "Binary", swap(r"[<>=!]=|[<>]", "==", "!=", "<", "<=", ">", ">=")),
    ],
}
OTHER_SLIPS: Table = {
    "This test mixes up 'and' and 'or'.": [
        (COMMON * 1.5, "Test Return Assignment Variable", EACH_JOINER),
        (COMMON, "Binary", ONE_JOINER),
    ],
    WRONG_WAY: [
        (COMMON, "Unary", swap(r"^(!|not\b)", "")),
        (COMMON / 2, "Test", where(_is_no_count, NEGATED)),
    ],
    "This line has true and false the wrong way round.": [(COMMON / 2, "Literal", TRUTH)],
    "This gives a variable the value that it has already.": [
        (KNOWN, "Assignment", _turned_over),
    ],
    "This sum has the wrong sign.": [(COMMON / 2, "Binary", SIGN)],
    "This sum has the wrong operator.": [(RARE, "Binary", swap(r"[/%*]", "/", "%", "*", "+"))],
    "This count moves in the wrong way.": [(COMMON / 2, "Unary CompoundAssignment", STEP)],
    "This sets a variable, where it should add to it.": [
        (COMMON, "Assignment", swap(r"=(?=\s*[-+]?\s*1;?$)", "+=")),
        (COMMON / 2, "Assignment", where(_is_in_a_loop, swap(r"^([\w.]+ *)=", "{1}+="))),
    ],
    "A pair of values here is one off. Does one part count from 0, and another from 1?": [
        (COMMON / 1.5, PAIRS, names.both_one_off),
    ],
    "This line uses the wrong pair of variables.": [(COMMON, PAIRS, names.other_pair)],
    ORDER: [(COMMON, "Binary", matching(r"&&|\band\b", names.exchanged))],
    "What this call returns is thrown away.": [(KNOWN, "ExpressionStatement", names.result_kept)],
    RESET: [
        (COMMON * 2, "First", where(_begins_a_method, NEVER_RESET)),
        (COMMON, "First", NEVER_RESET),
        (COMMON * 2, "First", adding(before, statements.forgotten_resets)),
    ],
    "This value is one too high, or one too low.": [
        (COMMON / 1.5, "Number", one_of(names.next_numbers)),
        (COMMON * 2, "Variable Assignment", swap(r"(?<== )1(?=;?$)", "0")),
        (COMMON, "Binary", swap(ONE, "")),
        (COMMON, f"Variable {statements.SIMPLE}", swap_all(ONE, "")),
        (RARE * 2, "Value", where(_is_worked_out, BY_ONE)),
    ],
    "This is the wrong number.": [(RARE, "Number", one_of(names.numbers))],
    "This is the wrong letter or sign.": [(RARE * 2, "String", one_of(names.other_signs))],
    "These words are not quite right.": [(KNOWN, "String", one_of(names.due_words))],
    "This is the wrong message.": [
        (COMMON, "String", matching("_{4}", one_of(names.missing_words))),
        (RARE, "String", matching("_{4}", one_of(names.other_words))),
    ],
    CAPITALS: [(KNOWN / 2, "String", one_of(names.other_spellings))],
    "This line repeats another one. Was it copied, and not changed?": [
        (KNOWN / 2, "Binary", where(_is_in_a_copy, SIGN)),
    ],
    "This line uses one name where it needs another.": [
        (KNOWN / 2, PAIRS, names.told_apart),
        (KNOWN, "Identifier", one_of(names.own_counter)),
        (COMMON * 1.5, NAMES, renaming(names.unused)),
        (COMMON, NAMES, renaming(names.missing_twins)),
        (COMMON / 1.5, NAMES, renaming(names.twins)),
        (RARE / 2, NAMES, renaming(names.others)),
    ],
    "Two values on this line have changed places.": [(COMMON, PAIRS, names.exchanged)],
    "This is tested only once, but may need to be tested again and again.": [
        (COMMON * 2, "If", where(_changes_its_test, swap(r"^if\b", "while"))),
    ],
    "This should happen once at most, and not in a loop.": [
        (RARE, "WhileLoop", swap(r"^while\b", "if")),
    ],
    "This jump goes to the wrong place.": [
        (COMMON * 1.5, JUMPS, OTHER_JUMP),
    ],
    "This jump leaves too soon.": [(COMMON / 2, JUMPS, delete)],
    "A string never changes. This call makes a new one, which is thrown away.": [
        (KNOWN, "ExpressionStatement", matching(MAKES_A_STRING, KEPT)),
    ],
    "This call does harm here.": [
        (KNOWN, "ExpressionStatement", matching(r"\.(close|seed|setSeed)\(", delete)),
    ],
    "This statement undoes or repeats the work of another.": [
        (RARE, statements.SIMPLE, where(lambda node: node.is_a("Statement"), delete)),
    ],
}
MISPLACED_OR_MISSING: Table = {
    "This statement is in the wrong place. Which block is it in, and what runs before it?": [
        (COMMON / 1.5, "Last", moving(after, statements.outer)),
        (RARE, "Statement", moving(after, statements.outer)),
        (COMMON / 3, "Statement", moving(before, statements.outer)),
        (COMMON, "Statement", moving(after, statements.ends_above)),
        (COMMON, "Statement", moving(before, statements.loops_below)),
        (RARE * 1.5, "Statement", PAST_A_NEIGHBOUR),
        (COMMON, "Statement", where(_is_a_call, PAST_A_NEIGHBOUR)),
    ],
    "This sum leaves something out.": [(COMMON, "Value", one_of(names.less_another))],
    "The program runs on after this line, where it should leave.": [
        (COMMON, "Last", adding(after, statements.jumps)),
    ],
    RESET: [(COMMON / 2, "First", adding(before, statements.resets))],
    "A variable should change here, and never does.": [
        (KNOWN / 4, "Last", adding(after, statements.first_updates)),
    ],
    "Nothing in this loop changes what it tests, so it never ends.": [
        (KNOWN, "Last", adding(after, statements.fresh_values)),
    ],
    "One of your methods is never called. It is needed next to this line.": [
        (COMMON, "Statement", adding(after, statements.first_calls)),
        (COMMON / 2, "First", adding(before, statements.first_calls)),
    ],
    "A message is missing next to this line.": [
        (RARE * 1.5, "Statement", adding(before, statements.missing_messages)),
    ],
    "A statement is missing next to this line.": [
        (RARE * 1.5, "Last", adding(after, statements.updates)),
        (RARE, "Last", adding(after, statements.copies)),
        (RARE / 2, "First", adding(before, statements.copies)),
    ],
    "This counts the same thing again, each time that it comes.": [
        (KNOWN / 2, "Statement", conditions.counted_once),
    ],
    "This method calls itself for what it has done already, and nothing stops it.": [
        (KNOWN / 2, "Statement", adding(before, conditions.ways_out)),
    ],
    "This test leaves out a case.": [
        (COMMON / 2, "Test", where(_is_no_count, joining(conditions.asked_nearby))),
        (COMMON * 2, "Test", where(_is_no_count, joining(conditions.done_already))),
        (COMMON, "Test", where(_is_no_count, joining(conditions.of_twins))),
        (COMMON / 2, "Test", where(_is_no_count, joining(conditions.other_bounds))),
        (RARE, "Test", where(_is_no_count, joining(conditions.asked_elsewhere))),
    ],
}
ROWS = rows_of(COMPARISONS) + rows_of(OTHER_SLIPS) + rows_of(MISPLACED_OR_MISSING)

"""The mistakes that are written alike in Java and in Python. It knows no Minesweeper."""

from minekit.classroom.mends import names, statements
from minekit.classroom.mends.edits import (
    COMMON,
    KNOWN,
    RARE,
    Mistake,
    after,
    any_of,
    before,
    delete,
    matching,
    one_of,
    swap,
    swap_all,
    where,
    whole,
)
from minekit.classroom.mends.statements import OPPOSITES, adding
from minekit.classroom.mends.tree import JUMPS, LOOPS, NAMES, Node

ONE_OFF = "This value is one too high, or one too low."
WRONG_NAME = "This line uses one name where it needs another."
WRONG_WAY = "This test is the wrong way round."
AND_OR = "This test mixes up 'and' and 'or'."
PLACE = "This statement is in the wrong place. Which block is it in, and what runs before it?"
BOTH_OFF = "A pair of values here is one off. Does one part count from 0, and another from 1?"
MISSING = "A statement is missing next to this line."
ADD = "This sets a variable, where it should add to it."
RESET = "A variable should be set back next to this line. It still has its old value."
ORDER = "The parts of this test are in the wrong order, so one is tried before it is safe."
PAIRS = "MethodInvocation ArrayAccess Tuple"
PART = "This test leaves out a case."

LESS, MORE, EQUAL = r"(?<![<-])<(?![=<])", r"(?<![>-])>(?![=>])", r"==(?!=)"
WIDER = any_of(swap(LESS, "<="), swap(MORE, ">="))
NARROWER = any_of(swap("<=", "<"), swap(">=", ">"))
ANY_COMPARISON = swap(r"[<>=!]=|[<>]", "==", "!=", "<", "<=", ">", ">=")
TURNED = any_of(swap(EQUAL, "!="), swap("!=", "=="), swap("<(=?)", ">{1}"), swap(">(=?)", "<{1}"))
JOINERS = [("&&", "||"), (r"\|\|", "&&"), (r"\band\b", "or"), (r"\bor\b", "and")]
ONE_JOINER = any_of(*(swap(*pair) for pair in JOINERS))
EACH_JOINER = any_of(*(swap_all(*pair) for pair in JOINERS))
SIGN = any_of(swap(r"\+(?![+=])", "-"), swap(r"-(?![-=>])", "+"))
STEP = any_of(swap(r"\+\+", "--"), swap("--", "++"), swap(r"\+=", "-=", "="), swap("-=", "+="))
BY_ONE = whole("{0} - 1", "{0} + 1")
NUMBER = where(lambda node: node.type in ("int", "") and not node.is_a("Literal Test"), BY_ONE)
NEGATED = one_of(lambda node: [node.tree.syntax.negation.format(node.text)])
TRUTH = one_of(lambda node: [OPPOSITES.get(node.text, node.text)])
NEVER_RESET = adding(before, statements.first_resets)
KEPT = swap(r"^(\w+)(\.\w+\(\))", "{1} = {0}")


def _changes_its_test(statement: Node) -> bool:
    stored = {each.parts[0].name for each in statement.inside("Assignment")}
    return bool(stored & statement.parts[0].own_names) or "hasNext" in statement.parts[0].code


def _is_a_call(statement: Node) -> bool:
    return statement.is_a("ExpressionStatement") and not statement.inside("Literal")


def _is_no_count(test: Node) -> bool:
    """Hardly anybody writes the test of a for loop the wrong way round."""
    return not (test.parent and test.parent.is_a("ForLoop"))


def _begins_a_method(first: Node) -> bool:
    return first.up("Method").inside("Statement")[0] is first


def _is_in_a_loop(node: Node) -> bool:
    return node.up(f"{LOOPS} Method").is_a(LOOPS) and node.type != "boolean"


TABLE = [
    Mistake(COMMON * 1.5, "LoopTest", WIDER, "This loop stops one step early."),
    Mistake(COMMON * 1.5, "LoopTest", NARROWER, "This loop goes one step too far."),
    Mistake(COMMON, "Binary", WIDER, "This test leaves out the value at its very limit."),
    Mistake(COMMON, "Binary", NARROWER, "This test takes in one value too many."),
    Mistake(COMMON / 2, "Binary", where(_is_no_count, TURNED), WRONG_WAY),
    Mistake(RARE / 2, "Binary", ANY_COMPARISON, "This test makes the wrong comparison."),
    Mistake(COMMON * 1.5, "Test Return Assignment Variable", EACH_JOINER, AND_OR),
    Mistake(COMMON, "Binary", ONE_JOINER, AND_OR),
    Mistake(COMMON, "Unary", swap(r"^(!|not\b)", ""), WRONG_WAY),
    Mistake(COMMON / 3, "Test", where(_is_no_count, NEGATED), WRONG_WAY),
    Mistake(COMMON / 2, "Literal", TRUTH, "This line has true and false the wrong way round."),
    Mistake(COMMON / 2, "Binary", SIGN, "This sum has the wrong sign."),
    Mistake(RARE, "Binary", swap(r"[/%*]", "/", "%", "*", "+"), "This sum has the wrong operator."),
    Mistake(COMMON / 2, "Unary CompoundAssignment", STEP, "This count moves in the wrong way."),
    Mistake(COMMON, "Assignment", swap(r"=(?=\s*[-+]?\s*1;?$)", "+="), ADD),
    Mistake(COMMON / 2, "Assignment", where(_is_in_a_loop, swap(r"^([\w.]+ *)=", "{1}+=")), ADD),
    Mistake(COMMON / 1.5, PAIRS, names.both_one_off, BOTH_OFF),
    Mistake(COMMON, PAIRS, names.other_pair, "This line uses the wrong pair of variables."),
    Mistake(COMMON, "Binary", matching(r"&&|\band\b", names.exchanged), ORDER),
    Mistake(
        KNOWN, "ExpressionStatement", names.result_kept, "What this call returns is thrown away."
    ),
    Mistake(COMMON * 2, "First", where(_begins_a_method, NEVER_RESET), RESET),
    Mistake(COMMON, "First", NEVER_RESET, RESET),
    Mistake(COMMON, "Literal", one_of(names.next_numbers), ONE_OFF),
    Mistake(COMMON, "Binary", swap(r"\s*[-+]\s*1\b", ""), ONE_OFF),
    Mistake(RARE * 2, "Value", NUMBER, ONE_OFF),
    Mistake(RARE, "Literal", one_of(names.other_numbers), "This is the wrong number."),
    Mistake(RARE * 2, "Literal", one_of(names.other_signs), "This is the wrong letter or sign."),
    Mistake(KNOWN, "Literal", one_of(names.due_words), "These words are not quite right."),
    Mistake(RARE, "Literal", one_of(names.other_words), "This is the wrong message."),
    Mistake(COMMON * 1.5, NAMES, names.unused_name, WRONG_NAME),
    Mistake(COMMON, NAMES, names.name_used_twice, WRONG_NAME),
    Mistake(RARE * 2, NAMES, names.twin_name, WRONG_NAME),
    Mistake(RARE / 2, NAMES, names.other_name, WRONG_NAME),
    Mistake(COMMON, PAIRS, names.exchanged, "Two values on this line have changed places."),
    Mistake(
        COMMON * 2,
        "If",
        where(_changes_its_test, swap(r"^if\b", "while")),
        "This is tested only once, but may need to be tested again and again.",
    ),
    Mistake(
        RARE,
        "WhileLoop",
        swap(r"^while\b", "if"),
        "This should happen once at most, and not in a loop.",
    ),
    Mistake(
        COMMON * 1.5,
        JUMPS,
        swap(r"^(break|continue|return)(?=;?$)", "break", "continue", "return"),
        "This jump goes to the wrong place.",
    ),
    Mistake(COMMON / 2, JUMPS, delete, "This jump leaves too soon."),
    Mistake(
        KNOWN,
        "ExpressionStatement",
        matching(r"\.(to[A-Z]\w+Case|lower|upper|trim|strip)\(", KEPT),
        "A string never changes. This call makes a new one, which is thrown away.",
    ),
    Mistake(
        KNOWN,
        "ExpressionStatement",
        matching(r"\.(close|seed|setSeed)\(", delete),
        "This call does harm here.",
    ),
    Mistake(
        RARE,
        statements.SIMPLE,
        where(lambda node: node.is_a("Statement"), delete),
        "This statement undoes or repeats the work of another.",
    ),
    Mistake(COMMON / 1.5, "Last", statements.out_to_after, PLACE),
    Mistake(RARE, "Statement", statements.out_to_after, PLACE),
    Mistake(COMMON / 2, "Statement", statements.out_to_before, PLACE),
    Mistake(COMMON, "Statement", statements.into_the_block_above, PLACE),
    Mistake(COMMON, "Statement", statements.into_the_loop_below, PLACE),
    Mistake(RARE * 1.5, "Statement", statements.past_its_neighbour, PLACE),
    Mistake(COMMON * 1.5, "Statement", where(_is_a_call, statements.past_its_neighbour), PLACE),
    Mistake(RARE * 2, "Value", one_of(names.less_another), "This sum leaves something out."),
    Mistake(
        COMMON / 2,
        "Last",
        adding(after, statements.jumps),
        "The program runs on after this line, where it should leave.",
    ),
    Mistake(COMMON / 2, "First", adding(before, statements.resets), RESET),
    Mistake(
        KNOWN / 4,
        "Last",
        adding(after, statements.first_updates),
        "A variable should change here, and never does.",
    ),
    Mistake(
        COMMON,
        "Statement",
        adding(after, statements.first_calls),
        "One of your methods is never called. It is needed next to this line.",
    ),
    Mistake(
        COMMON / 2,
        "First",
        adding(before, statements.first_calls),
        "One of your methods is never called. It is needed next to this line.",
    ),
    Mistake(
        RARE * 1.5,
        "Statement",
        adding(before, statements.missing_messages),
        "A message is missing next to this line.",
    ),
    Mistake(RARE * 1.5, "Last", adding(after, statements.updates), MISSING),
    Mistake(RARE, "Last", adding(after, statements.copies), MISSING),
    Mistake(RARE / 2, "First", adding(before, statements.copies), MISSING),
    Mistake(COMMON, "Test", statements.twin_part, PART),
    Mistake(COMMON / 2, "Test", statements.other_bound, PART),
    Mistake(RARE, "Test", statements.other_part, PART),
]

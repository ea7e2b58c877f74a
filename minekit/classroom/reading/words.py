"""Every word of a human language that the marker knows. Words propose, and trials settle."""

# ruff: noqa: SIM905

# ---- Answers to try, the likeliest first ----

OPEN_WORDS = "o r open reveal d dig c 1 free clear n 0 2 s u O R C D no uncover i l y 3".split()
FLAG_WORDS = "f F flag m mark mine M y yes 2 1 0 ! p b * ? FLAG".split()
UNFLAG_WORDS = ["u", "unflag", "r", "remove", "uf", "unmark", "U", "R", "d", "c", "x", "3"]
HINT_WORDS = ["y", "yes", "hint", "h", "1", "peek", "?", "cheat"]
START_WORDS = ["y", "", "1", "yes", "Player", "9 9", "9x9", "9 x 9", "9,9", "9 9 10", "easy"]
END_WORDS = ["y", "n", "1", "2", "yes", "no", "", "q", "r", "0", "3", "Y", "N"]
NONSENSE = "zzz"  # which begins like no answer or command

# ---- What a text speaks of, as regular expressions ----

MINES = r"(?:mines?|bombs?|minas?|bombas?|bombes?|bombi|bomben|minen|mijnen|may\u0131n\w*)"
FLAGS = (
    r"flag|\bmar[kcq]|bandei?r|bandier|drapeau|fahne|bayrak|vlag|vlajk|zastav"
    r"|\u0444\u043b\u0430\u0433|\u65d7|\uae43\ubc1c"
)
HINT = (
    r"\b(hints?|pee?a?k|cheat\w*|clues?|spoilers?)\b"
    r"|\b(see|show|view|reveal|display)\b.*\b(mines|bombs|solution|answers?)\b"
)
NOT_NEEDED = rf"{HINT}|instruction|\brules\b|how to play|tutorial|debug"  # best answered with no
LEVEL = r"diffi?cu|dificu|level|niv|schwierig"
SHARE = r"%|percent|dens|chance|prob"  # of the squares, and so no number of mines
MINES_LEFT = (
    rf"(-?\d+) {MINES} (?:are |is )?(?:left|remain)"
    rf"|(?:{MINES} (?:left|remaining)|remaining {MINES})\W+?(-?\d+)"
)
FLAGS_SET = rf"uncovered (-?\d+) {MINES}"
PLAY = r"\b(play\w*|again|replay|restart|retry|start|ready|begin|(new|another|more) (game|round))\b"
QUIT = r"\b(quit|exit|stop|leave)\b"
AXES = {"row": r"\brows?\b", "column": r"\bcol(o?u?[mn]+s?)?\b", "x": r"\bx\b", "y": r"\by\b"}
THANKS = "thank"
ARGUMENTS = r"usage|length 0|argv|Exception: 0"
READS_ARGUMENTS = r"\bargv\b|argparse|main ?\([^)]*?(\w+)[\[\] ]*\)[\s\S]*\b\1 ?(\.length|\[ ?\w)"
UNFLAG = r"un-?(flag|mark)|\b(remove|lift|toggle|undo|take \w+ (\w+ )?(back|off))"
MISREAD = r"ValueError|IndexError|NumberFormat|InputMismatch|OutOfBounds"  # as a crash names it
SAYS_X_IS = r"\bx (?:is|=) (?:the )?(row|col)"

# From the plainest words to the vaguest: (a win, a loss)
VERDICTS = [
    (r"\byou('ve| have)? (won(?!')|win)\b", r"\byou('ve| have)? (lost|lose|loose|failed)\b"),
    (r"\b(won(?!')|win|winner|victory|victorious)\b", r"\b(lost|lose|loser|failed|defeat\w*)\b"),
    (
        r"congrat|well done|found (all|every|them all)|cleared|success|accomplished",
        r"boo+m|explod|blew|blown|\bdead\b|\bdied\b|wrong|incorrect|better luck|too bad|hit a",
    ),
]
NOT_A_VERDICT = (
    r"\b(if|when|until+|till|unless|once|to win|or you|and you|otherwise)\b"
    r"|(won|lost|wins?) ?:? *\d"
)
# A line that says just that, and not "two more and you win"
ONLY_A_WIN = r"(?m)^[^\w\n]*(congrat\w*[^\w\n]+)?you('ve| have)? w[io]n[^\w\n]*$"

# A crash that is the fault of the machine, or of running without a terminal
NEEDS_MORE = (
    r"HeadlessException|Fixed\$Console|No module named|TclError|termios|curses"
    r"|UnsupportedClassVersion|Could not (create the Java|reserve)|FileNotFound|NoSuchFile"
    r"|Could not find or load main|can't open file|Cannot run program|Inappropriate ioctl"
    r"|NoClassDefFound|name 'raw_input'|call to 'print'|only supported seed types|'windll'"
    r"|Read-only file system|Network is unreachable|name resolution|UnknownHost|^bwrap: "
)

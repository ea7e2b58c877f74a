"""Pointing a compiled class from the JDK's chance, time and exit to launchers/Fixed.java."""

from minekit.classroom.languages import classfile
from minekit.classroom.languages.classfile import ClassFile, Reference

FIXED = "minekit/Fixed"
STATIC = {  # each with its name in Fixed
    ("java/lang/Math", "random", "()D"): "random",
    ("java/lang/StrictMath", "random", "()D"): "random",
    ("java/util/Collections", "shuffle", "(Ljava/util/List;)V"): "shuffle",
    ("java/lang/System", "currentTimeMillis", "()J"): "currentTimeMillis",
    ("java/lang/System", "nanoTime", "()J"): "nanoTime",
    ("java/time/Instant", "now", "()Ljava/time/Instant;"): "instantNow",
    ("java/time/LocalTime", "now", "()Ljava/time/LocalTime;"): "localTimeNow",
    ("java/time/LocalDateTime", "now", "()Ljava/time/LocalDateTime;"): "localDateTimeNow",
    ("java/lang/Thread", "sleep", "(J)V"): "sleep",
    ("java/lang/System", "exit", "(I)V"): "exit",
    ("java/lang/System", "console", "()Ljava/io/Console;"): "console",
}
VIRTUAL = {  # these become static, and take the object as their first argument
    ("java/util/concurrent/TimeUnit", "sleep", "(J)V"),
    ("java/lang/Runtime", "exit", "(I)V"),
    ("java/lang/Runtime", "addShutdownHook", "(Ljava/lang/Thread;)V"),
}
# These give a new generator. Fixed returns it as a class that JDK 8 has, and the JVM takes any
# class for an interface such as RandomGenerator.
GENERATORS = {  # by the outermost class and the method
    ("java/util/random/RandomGenerator", "getDefault"): ("generator", "()Ljava/util/Random;"),
    ("java/util/random/RandomGenerator", "of"): ("of", "(Ljava/lang/String;)Ljava/lang/Object;"),
    ("java/security/SecureRandom", "getInstanceStrong"): ("secure", f"()L{FIXED}$SecureRandom;"),
}
FACTORY, GENERATOR = "java/util/random/RandomGeneratorFactory", "java/util/random/RandomGenerator"
CREATE = Reference(FACTORY, "create", f"()L{GENERATOR};")
SPLITTABLE = "java/util/SplittableRandom"  # it is final, so Fixed makes the real one
SUBCLASSED = {  # each with the constructors that its subclass in Fixed has
    "java/util/Random": {"()V", "(J)V"},
    "java/security/SecureRandom": {"()V"},
    "java/util/Date": {"()V"},
}
REPLACED = ("java/util/concurrent/ThreadLocalRandom", "java/io/Console")  # they have no subclass


def rewired(data: bytes) -> bytes:
    code = ClassFile(data)
    references = code.references()
    made_static = {index for index, used in references.items() if used in (*VIRTUAL, CREATE)}
    for index, used in references.items():
        if used in STATIC:
            code.set_reference(index, Reference(FIXED, STATIC[used], used.descriptor))
        elif used in VIRTUAL:
            descriptor = f"(L{used.owner};{used.descriptor[1:]}"
            code.set_reference(index, Reference(FIXED, used.name, descriptor))
        elif used == CREATE:
            descriptor = "(Ljava/lang/Object;)Ljava/lang/Object;"
            code.set_reference(index, Reference(FIXED, "create", descriptor))
        elif ours := GENERATORS.get((used.owner.partition("$")[0], used.name)):
            code.set_reference(index, Reference(FIXED, *ours))
    subclasses = _redirect_constructors(code, references)
    for place in (place for method in code.methods for place in code.instructions(method)):
        opcode = code.body[place]
        if opcode == classfile.INVOKE_VIRTUAL and code.number(place + 1) in made_static:
            code.body[place] = classfile.INVOKE_STATIC
        elif opcode == classfile.NEW and _makes_a_splittable(code, place, references):
            # Its three instructions become one call, of the same length.
            ours_instead = code.add_reference(Reference(FIXED, "splittable", f"()L{SPLITTABLE};"))
            code.body[place : place + 5] = [classfile.NOTHING] * 4 + [classfile.INVOKE_STATIC]
            code.set_number(place + 5, ours_instead)
        elif opcode == classfile.NEW:
            made = code.number(place + 1)
            code.set_number(place + 1, subclasses.get(code.class_name(made), made))
    if code.parent in subclasses:
        code.set_number(4, subclasses[code.parent])
    for index, (tag, payload) in enumerate(code.pool):
        if tag == classfile.UTF8:
            for name in REPLACED:
                payload = payload.replace(name.encode(), _in_fixed(name).encode())
            code.pool[index] = tag, payload
    return bytes(code)


def _makes_a_splittable(code: ClassFile, place: int, references: dict[int, Reference]) -> bool:
    """Say whether `new SplittableRandom()` starts here."""
    after = code.body[place + 3 : place + 5]
    has_no_argument = after == bytes([classfile.DUPLICATE, classfile.INVOKE_SPECIAL])
    return has_no_argument and references.get(code.number(place + 5)) == (
        SPLITTABLE,
        "<init>",
        "()V",
    )


def _redirect_constructors(code: ClassFile, references: dict[int, Reference]) -> dict[str, int]:
    """Returns where each subclass that is now used stands in the pool."""
    subclasses = {}
    for owner, known in SUBCLASSED.items():
        calls = {i: used for i, used in references.items() if used[:2] == (owner, "<init>")}
        if calls and {used.descriptor for used in calls.values()} <= known:
            subclasses[owner] = code.add_class(_in_fixed(owner))
            for index, used in calls.items():
                code.set_reference(index, used._replace(owner=_in_fixed(owner)))
    return subclasses


def _in_fixed(name: str) -> str:
    return f"{FIXED}${name.rpartition('/')[2]}"

"""Pointing a compiled class from the JDK's chance, time and exit to launchers/Fixed.java."""

from minekit.classroom.languages import classfile
from minekit.classroom.languages.classfile import ClassFile, Reference

FIXED = "minekit/Fixed"
OBJECT, STRING = "Ljava/lang/Object;", "Ljava/lang/String;"
RUNTIME, THREAD = "Ljava/lang/Runtime;", "Ljava/lang/Thread;"
# Each method of the JDK's, by its outermost class, with the static one in Fixed that stands for it.
METHODS = {
    "java/lang/Math.random()": "random()D",
    "java/lang/StrictMath.random()": "random()D",
    "java/util/Collections.shuffle(Ljava/util/List;)": "shuffle(Ljava/util/List;)V",
    "java/lang/System.currentTimeMillis()": "currentTimeMillis()J",
    "java/lang/System.nanoTime()": "nanoTime()J",
    "java/time/Instant.now()": "instantNow()Ljava/time/Instant;",
    "java/time/LocalTime.now()": "localTimeNow()Ljava/time/LocalTime;",
    "java/time/LocalDateTime.now()": "localDateTimeNow()Ljava/time/LocalDateTime;",
    "java/lang/Thread.sleep(J)": "sleep(J)V",
    "java/lang/System.exit(I)": "exit(I)V",
    "java/lang/System.console()": "console()Ljava/io/Console;",
    # These were not static, and take the object as their first argument.
    "java/util/concurrent/TimeUnit.sleep(J)": "sleep(Ljava/util/concurrent/TimeUnit;J)V",
    "java/lang/Runtime.exit(I)": f"exit({RUNTIME}I)V",
    f"java/lang/Runtime.addShutdownHook({THREAD})": f"addShutdownHook({RUNTIME}{THREAD})V",
    "java/util/random/RandomGeneratorFactory.create()": f"create({OBJECT}){OBJECT}",
    # Fixed returns a new generator as a class that JDK 8 has, and the JVM takes any class for an
    # interface such as RandomGenerator.
    "java/util/random/RandomGenerator.getDefault()": "generator()Ljava/util/Random;",
    f"java/util/random/RandomGenerator.of({STRING})": f"of({STRING}){OBJECT}",
    "java/security/SecureRandom.getInstanceStrong()": f"secure()L{FIXED}$SecureRandom;",
}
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
    made_static = _redirect_methods(code, references)
    subclasses = _redirect_constructors(code, references)
    for place in code.instructions(code.methods):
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
    for name in REPLACED:
        code.rename(name, _in_fixed(name))
    return bytes(code)


def _makes_a_splittable(code: ClassFile, place: int, references: dict[int, Reference]) -> bool:
    """Say whether `new SplittableRandom()` starts here."""
    if list(code.body[place + 3 : place + 5]) != [classfile.DUPLICATE, classfile.INVOKE_SPECIAL]:
        return False  # its arguments come first
    return references.get(code.number(place + 5)) == (SPLITTABLE, "<init>", "()V")


def _redirect_methods(code: ClassFile, references: dict[int, Reference]) -> set[int]:
    """Returns where those that are now Fixed's stand in the pool."""
    redirected = set()
    for index, used in references.items():
        outermost, parameters = used.owner.partition("$")[0], used.descriptor.partition(")")[0]
        if ours := METHODS.get(f"{outermost}.{used.name}{parameters})"):
            name, _, rest = ours.partition("(")
            code.set_reference(index, Reference(FIXED, name, f"({rest}"))
            redirected.add(index)
    return redirected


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

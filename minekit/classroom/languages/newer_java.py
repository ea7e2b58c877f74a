"""What Java has gained since version 8, which an older compiler takes for mistakes."""

import re

SYNTAX = [  # each with the version that brought it
    (10, r"\bvar\s+\w+\s*[=:]"),
    (14, r"\b(case\b[^:;]*|default\s*)->|\byield\s|[=(]\s*switch\b|\breturn\s+switch\b"),
    (14, r"\bcase\b[^:;]*,[^:;]*:"),
    (15, r'"""'),
    (16, r"\brecord\s+\w+\s*[(<]|\binstanceof\s+[\w.<>]+\s+\w"),
    (17, r"\bsealed\s+(class|interface)"),
    (22, r"[\w>\]]\s+_\s*[=:)]"),
    (25, r"\bimport\s+module\b|(?m:^void\s+main\s*\()"),
]
# The public names and overloads that each version added to the types that students use, as JDK 25
# lists them under `javac --release N`. New classes and packages stand under "java".
NAMES = {
    9: """Arrays: compare compareUnsigned equals mismatch; BigDecimal: sqrt; BigInteger: BigInteger
        TWO sqrt sqrtAndRemainder; Character: codePointOf; Collectors: filtering flatMapping;
        CompletableFuture: completeAsync completeOnTimeout completedStage copy defaultExecutor
        delayedExecutor failedFuture failedStage minimalCompletionStage newIncompleteFuture
        orTimeout; Duration: dividedBy toDaysPart toHoursPart toMillisPart toMinutesPart toNanosPart
        toSeconds toSecondsPart truncatedTo; IndexOutOfBoundsException: IndexOutOfBoundsException;
        InputStream: readAllBytes readNBytes transferTo; IntStream: dropWhile iterate takeWhile;
        Integer: parseInt parseUnsignedInt; List Set: of; LocalDate: EPOCH datesUntil ofInstant
        toEpochSecond; LocalTime: ofInstant toEpochSecond; Locale: IsoCountryCode getISOCountries;
        Long: parseLong parseUnsignedLong; Map: entry of ofEntries; Matcher: appendReplacement
        appendTail replaceAll replaceFirst results; Math: floorDiv floorMod fma multiplyExact
        multiplyFull multiplyHigh; Objects: checkFromIndexSize checkFromToIndex checkIndex
        requireNonNullElse requireNonNullElseGet; Optional: ifPresentOrElse or stream; OptionalInt:
        ifPresentOrElse stream; Process: children descendants info onExit pid
        supportsNormalTermination toHandle; Runtime: Version version; Scanner: findAll tokens;
        SecureRandom: getInstance getParameters nextBytes reseed; Stream: dropWhile iterate
        ofNullable takeWhile; System: Logger LoggerFinder getLogger; Thread: Thread onSpinWait;
        TimeUnit: of toChronoUnit; java: IllegalCallerException LayerInstantiationException Module
        ModuleLayer ObjectInputFilter ProcessHandle StackWalker""",
    10: """BufferedReader FileReader Reader: transferTo; Collectors: toUnmodifiableList
        toUnmodifiableMap toUnmodifiableSet; List Map Set: copyOf; Optional OptionalInt:
        orElseThrow; PrintStream: PrintStream; PrintWriter: PrintWriter; Scanner: Scanner;
        SplittableRandom: nextBytes""",
    11: """ArrayDeque ArrayList Collection Deque HashSet LinkedHashSet LinkedList List Queue Set
        SortedSet Stack TreeSet Vector: toArray; BufferedReader Reader: nullReader; CharSequence:
        compare; Character: toString; FileReader: FileReader nullReader; FileWriter: FileWriter
        nullWriter; Files: readString writeString; InputStream: nullInputStream readNBytes; Optional
        OptionalInt: isEmpty; Path: of; Pattern: asMatchPredicate; Predicate: not; PrintStream:
        nullOutputStream; PrintWriter: nullWriter; String: isBlank lines repeat strip stripLeading
        stripTrailing; StringBuffer StringBuilder: compareTo; TimeUnit: convert; java:
        java.net.http""",
    12: """Collectors: teeing; CompletableFuture: exceptionallyAsync exceptionallyCompose
        exceptionallyComposeAsync; Files: mismatch; InputStream: skipNBytes; String: indent
        transform; java: CompactNumberFormat java.lang.constant""",
    13: "String: formatted stripIndent translateEscapes",
    14: "PrintStream: writeBytes; java: Record Serial java.lang.runtime",
    15: """CharSequence StringBuffer StringBuilder: isEmpty; Math: absExact; NoSuchElementException:
        NoSuchElementException""",
    16: """IndexOutOfBoundsException: IndexOutOfBoundsException; IntStream: mapMulti; Objects:
        checkFromIndexSize checkFromToIndex checkIndex; Stream: mapMulti mapMultiToDouble
        mapMultiToInt mapMultiToLong toList""",
    17: """Console: charset; Process: errorReader inputReader outputWriter; Random SecureRandom:
        isDeprecated nextDouble nextExponential nextFloat nextGaussian nextInt nextLong;
        SplittableRandom: isDeprecated nextExponential nextFloat nextGaussian rngs split splits;
        ThreadLocalRandom: isDeprecated nextExponential nextFloat nextGaussian; java: HexFormat
        InstantSource RandomGenerator RandomGeneratorFactory java.util.random""",
    18: """Duration: isPositive; Math: ceilDiv ceilDivExact ceilMod divideExact floorDivExact
        unsignedMultiplyHigh; PrintStream: charset""",
    19: """BigDecimal: TWO; BigInteger: parallelMultiply; CompletableFuture: State exceptionNow
        resultNow state; ExecutorService: close; Executors: newThreadPerTaskExecutor
        newVirtualThreadPerTaskExecutor; HashMap: newHashMap; HashSet: newHashSet; Integer Long:
        compress expand; LinkedHashMap: newHashMap newLinkedHashMap; LinkedHashSet: newHashSet
        newLinkedHashSet; Locale: of; Math: TAU; Objects: toIdentityString; Random SecureRandom
        ThreadLocalRandom: from; Thread: Builder isVirtual join ofPlatform ofVirtual sleep
        startVirtualThread threadId; java: MatchException WrongThreadException java.lang.foreign""",
    20: "Matcher: hasMatch namedGroups; Pattern: namedGroups",
    21: """ArrayDeque Deque LinkedList: reversed; ArrayList LinkedHashSet List SortedSet Stack
        TreeSet Vector: addFirst addLast getFirst getLast removeFirst removeLast reversed;
        Character: isEmoji isEmojiComponent isEmojiModifier isEmojiModifierBase isEmojiPresentation
        isExtendedPictographic; Collections: newSequencedSetFromMap shuffle
        unmodifiableSequencedCollection unmodifiableSequencedMap unmodifiableSequencedSet;
        LinkedHashMap SortedMap: firstEntry lastEntry pollFirstEntry pollLastEntry putFirst putLast
        reversed sequencedEntrySet sequencedKeySet sequencedValues; Locale: availableLocales
        caseFoldLanguageTag; Math: clamp; Pattern: splitWithDelimiters; String: indexOf
        splitWithDelimiters; StringBuffer StringBuilder: repeat; TreeMap: putFirst putLast reversed
        sequencedEntrySet sequencedKeySet sequencedValues; java: ScopedValue SequencedCollection
        SequencedMap SequencedSet""",
    22: """Console: isTerminal; Path: resolve; Random RandomGenerator SecureRandom SplittableRandom
        ThreadLocalRandom: equiDoubles; Stream: gather; java: Gatherer Gatherers ListFormat
        java.lang.classfile""",
    23: "Console: format printf readLine readPassword; Instant: until",
    24: "BufferedReader FileReader Reader: of; Process: waitFor",
    25: """BufferedReader FileReader Reader: readAllAsString readAllLines; CharSequence: getChars;
        Math: powExact unsignedMultiplyExact unsignedPowExact; java: IO StableValue""",
}


def has_newer_syntax(code: str, version: int) -> bool:
    return any(re.search(form, code) for since, form in SYNTAX if since > version)


def newer_names(owners: set[str], version: int) -> set[str]:
    """Return the names that these types gained after this version."""
    later = ";".join(NAMES[since] for since in NAMES if since > version)
    found: set[str] = set()
    for types, names in re.findall(r"([^:;]+):([^;]+)", later):
        if owners.intersection(types.split()):
            found.update(names.split())
    return found

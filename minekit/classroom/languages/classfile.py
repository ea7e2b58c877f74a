"""Java's class files, as far as they are read and edited here (JVM specification, chapter 4)."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

UTF8, LONG, DOUBLE, CLASS = 1, 5, 6, 7
FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE = 9, 10, 11, 12
PAYLOAD = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4}
PAYLOAD |= {18: 4, 19: 2, 20: 2}
PUBLIC, STATIC, FINAL = 1, 8, 16
INVOKE_VIRTUAL, INVOKE_SPECIAL, INVOKE_STATIC, INVOKE_INTERFACE, NEW = 182, 183, 184, 185, 187
NOTHING, DUPLICATE, TABLE_SWITCH, LOOKUP_SWITCH, WIDE, INCREMENT = 0, 89, 170, 171, 196, 132
OPERANDS = {  # bytes after the opcode
    **dict.fromkeys([16, 18, *range(21, 26), *range(54, 59), 169, 188], 1),
    **dict.fromkeys([17, 19, 20, INCREMENT, *range(153, 169), *range(178, 185)], 2),
    **dict.fromkeys([NEW, 189, 192, 193, 198, 199], 2),
    **{197: 3, INVOKE_INTERFACE: 4, 186: 4, 200: 4, 201: 4},
}
MALFORMED = (LookupError, ValueError, struct.error)


class Reference(NamedTuple):
    owner: str
    name: str
    descriptor: str


class Member(NamedTuple):
    """A field or a method. Each attribute is given by where it starts in the body."""

    access: int
    name: str
    descriptor: str
    attributes: dict[str, int]


class ClassFile:
    """Reading or editing it raises one of MALFORMED if the bytes are no class."""

    def __init__(self, data: bytes) -> None:
        if data[:4] != b"\xca\xfe\xba\xbe":
            raise ValueError("it is no class file")
        self._head, self.pool = data[:8], [(0, b"")]
        self.body = bytearray(data[self._read_pool(data) :])
        self.name, self.parent = self.class_name(self.number(2)), self.class_name(self.number(4))
        self.fields, end = self._members(8 + 2 * self.number(6))
        self.methods, _ = self._members(end)

    def __bytes__(self) -> bytes:
        entries = [
            bytes([tag]) + (struct.pack(">H", len(payload)) if tag == UTF8 else b"") + payload
            for tag, payload in self.pool
            if tag
        ]
        return self._head + struct.pack(">H", len(self.pool)) + b"".join(entries) + self.body

    # ---- Reading ----

    def number(self, place: int) -> int:
        return self.body[place] << 8 | self.body[place + 1]

    def text(self, index: int) -> str:
        return self.pool[index][1].decode(errors="replace")

    def class_name(self, index: int) -> str:
        return self.text(self._parts(index)[0]) if index else ""

    def references(self) -> dict[int, Reference]:
        """Give the fields and methods that it uses, by their index in the pool."""
        found = {}
        for index, (tag, _) in enumerate(self.pool):
            if tag in (FIELD, METHOD, INTERFACE_METHOD):
                owner, member = self._parts(index)
                name, descriptor = map(self.text, self._parts(member))
                found[index] = Reference(self.class_name(owner), name, descriptor)
        return found

    def methods_named(self, name: str) -> list[Member]:
        return [method for method in self.methods if method.name == name]

    def instructions(self, methods: list[Member]) -> Iterator[int]:
        """Say where each opcode of these methods stands in the body."""
        for method in methods:
            if "Code" in method.attributes:
                yield from self._instructions_from(method.attributes["Code"] + 8)

    def _instructions_from(self, start: int) -> Iterator[int]:
        place, end = start, start + self._integers(start - 4, 1)[0]
        while place < end:
            yield place
            opcode, aligned = self.body[place], place + 4 - (place - start) % 4
            if opcode == TABLE_SWITCH:
                _, low, high = self._integers(aligned, 3)
                place = aligned + 12 + 4 * max(0, high - low + 1)
            elif opcode == LOOKUP_SWITCH:
                place = aligned + 8 + 8 * max(0, self._integers(aligned, 2)[1])
            elif opcode == WIDE:
                place += 6 if self.body[place + 1] == INCREMENT else 4
            else:
                place += 1 + OPERANDS.get(opcode, 0)

    # ---- Editing ----

    def add_class(self, name: str) -> int:
        return self._add(CLASS, self._add_text(name))

    def rename(self, old: str, new: str) -> None:
        """Change a class's name in every text. Any other entry is too short to hold one."""
        names = old.encode(), new.encode()
        self.pool = [(tag, payload.replace(*names)) for tag, payload in self.pool]

    def add_reference(self, to: Reference) -> int:
        index = self._add(METHOD)
        self.set_reference(index, to)
        return index

    def set_reference(self, index: int, to: Reference) -> None:
        member = self._add(NAME_AND_TYPE, self._add_text(to.name), self._add_text(to.descriptor))
        self.pool[index] = METHOD, struct.pack(">HH", self.add_class(to.owner), member)

    def set_number(self, place: int, number: int) -> None:
        struct.pack_into(">H", self.body, place, number)

    def _add(self, tag: int, *indices: int) -> int:
        self.pool.append((tag, struct.pack(f">{len(indices)}H", *indices)))
        return len(self.pool) - 1

    def _add_text(self, text: str) -> int:
        self.pool.append((UTF8, text.encode()))
        return len(self.pool) - 1

    # ---- Parsing ----

    def _parts(self, index: int) -> tuple[int, ...]:
        payload = self.pool[index][1]
        return struct.unpack(f">{len(payload) // 2}H", payload)

    def _integers(self, place: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f">{count}i", self.body, place)

    def _read_pool(self, data: bytes) -> int:
        place = 10
        while len(self.pool) < struct.unpack_from(">H", data, 8)[0]:
            tag = data[place]
            if tag == UTF8:
                start, size = place + 3, struct.unpack_from(">H", data, place + 1)[0]
            else:
                start, size = place + 1, PAYLOAD[tag]
            place = start + size
            self.pool.append((tag, data[start:place]))
            if tag in (LONG, DOUBLE):  # which take two entries
                self.pool.append((0, b""))
        return place

    def _members(self, place: int) -> tuple[list[Member], int]:
        members, count, place = [], self.number(place), place + 2
        for _ in range(count):
            access, name, descriptor, attribute_count = struct.unpack_from(">4H", self.body, place)
            place, attributes = place + 8, {}
            for _ in range(attribute_count):
                attributes[self.text(self.number(place))] = place + 6
                place += 6 + max(0, self._integers(place + 2, 1)[0])
            members.append(Member(access, self.text(name), self.text(descriptor), attributes))
        return members, place

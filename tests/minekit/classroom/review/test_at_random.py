"""Random steps in a real browser. After each, the ledger holds just what the teacher confirmed."""

import random

import pytest
from selenium.webdriver import Keys

from tests.minekit.classroom.quick import quickly

BO = "student?key=2"
STEPS = 45


class Teacher:
    """The model is a stack of what stood after each entry, and what has been typed since."""

    def __init__(self, school, review, tab, dice):
        self.school, self.review, self.tab, self.dice = school, review, tab, dice
        self.stack, self.entries = [{"comment": "", "digits": ""}], 0
        self.typed = self.seen = None
        tab.open(review.address + BO)

    def confirm(self, **new):
        if self.stack[-1] | new != self.stack[-1]:
            self.stack.append(self.stack[-1] | new)
            self.entries += 1

    def word(self):
        return f"w{self.dice.randrange(10**6)}"

    def press(self, button, times=1):
        self.tab.run("document.getElementById('message').textContent = ''")
        is_new = not self.tab.shown("#conflict")
        self.tab.click(button, times)
        self.tab.until(
            lambda: self.tab.text("#message") or (is_new and self.tab.shown("#conflict"))
        )

    def type(self):
        if self.typed is None:
            self.seen = self.typed = self.stack[-1]["comment"]
        word = self.word()
        self.tab.fill("#comment", Keys.END + word)
        self.typed += word

    def decide(self):
        """The button takes the comment along, unless that was changed elsewhere."""
        ruling = self.dice.choice(["pass", "fail"])
        self.press(f"#{ruling}-digits", times=self.dice.choice([1, 2]))
        if self.typed is None:
            self.confirm(digits=ruling)
        elif self.seen == self.stack[-1]["comment"]:
            self.confirm(digits=ruling, comment=self.typed)
        else:
            keeps_mine = self.dice.random() < 0.5
            self.press("#mine" if keeps_mine else "#other")
            self.confirm(comment=self.typed if keeps_mine else self.stack[-1]["comment"])
        self.typed = None

    def undo(self):
        if self.stack[1:]:
            self.press("#undo", times=self.dice.choice([1, 2]))
            self.stack.pop()
            self.entries += 1

    def leave(self):
        """The driver says yes when the browser asks."""
        assert self.tab.asks_before_it_is_left() == (self.typed is not None)
        driver, way = self.tab.driver, self.dice.randrange(3)
        if way == 0:
            driver.refresh()
        elif way == 1:
            self.tab.open(self.review.address)
            driver.back()
        else:
            self.tab.open(self.review.address + "student?key=1")
            self.tab.open(self.review.address + BO)
        self.tab.until_loaded()
        self.typed = None

    def use_the_terminal(self):
        word = self.word()
        assert quickly("decide", self.school.out, "2", "--comment", word).code == 0
        self.confirm(comment=word)
        self.tab.wait_for("#undo", word)

    def use_a_second_tab(self):
        driver, first, word = self.tab.driver, self.tab.driver.current_window_handle, self.word()
        driver.switch_to.new_window("tab")
        self.tab.open(self.review.address + BO)
        self.tab.fill("#comment", Keys.END + word)
        self.press("#save")
        driver.close()
        driver.switch_to.window(first)
        self.confirm(comment=self.stack[-1]["comment"] + word)
        self.tab.until(lambda: word in self.tab.text("#verdicts"))

    def expect_the_ledger(self):
        row, now = self.school.sheet()["2"], self.stack[-1]
        ledger = self.school.out / "ledger.jsonl"
        assert (len(ledger.read_text().splitlines()) - 1 if ledger.exists() else 0) == self.entries
        assert (row["comment"], row["digits"]) == (now["comment"], now["digits"] or "fail")
        assert self.tab.value("#comment") == (now["comment"] if self.typed is None else self.typed)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", [1, 2])
def test_the_ledger_holds_exactly_what_was_confirmed(school, review, tab, seed):
    dice = random.Random(seed)
    teacher = Teacher(school, review, tab, dice)
    steps = [teacher.type, teacher.decide] * 2 + [teacher.undo, teacher.leave]
    for step in dice.choices([*steps, teacher.use_the_terminal, teacher.use_a_second_tab], k=STEPS):
        step()
        teacher.expect_the_ledger()

"""A beginner's first round on a phone, one button at a time: what they read, and download."""

import pytest
from playwright.sync_api import expect

from arena.tests.reading import count_words, words_in
from dashboard.tests.test_reading_load import FRAME, WORDS_A_ROUND

WORDS_TO_THE_FIRST_CHOICE = 150
WORDS_TO_THE_FIRST_ANSWER = 250
KILOBYTE = 1000

# The text that the browser draws under `root`, and that this page has not shown yet.
NEWLY_SEEN = """root => {
  window.seen ??= new Set();
  const texts = [], walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    let isDrawn = node.parentElement.checkVisibility() && !seen.has(node);
    for (let each = node.parentElement; each; each = each.parentElement) {
      isDrawn &&= getComputedStyle(each).clipPath !== "inset(50%)";
    }
    if (isDrawn) seen.add(node), texts.push(node.data);
  }
  return texts.join(" ");
}"""
DOWNLOADED = """async () => {
  await document.fonts.ready;
  const files = ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind));
  return files.map((file) => [file.name, file.transferSize]);
}"""


def newly_seen(pupil, root="main"):
    pupil.page.wait_for_load_state()
    return count_words(pupil.page.locator(root).evaluate(NEWLY_SEEN))


def first_visit(person, address, cookies=()):
    """The bytes of that page and all that it loads, with nothing in the cache."""
    visitor = person(phone=True)
    visitor.context.add_cookies(list(cookies))
    visitor.page.goto(address)
    files = dict(visitor.page.evaluate(DOWNLOADED))
    assert any(name.endswith(".woff2") and size for name, size in files.items())
    return sum(files.values())


def test_a_first_round_is_short_to_read_and_light_to_load(person, record_property):
    teacher, lea = person(), person(phone=True)
    teacher.sign_up()
    page, words = lea.page, {}

    def go_on(name, landmark):
        """Counts this page, checks the count made without a browser, and presses its button."""
        expect(page.locator(landmark)).to_be_visible()
        words[name] = words.get(name, 0) + newly_seen(lea)
        assert words_in(page.content()) == pytest.approx(words[name], rel=0.1, abs=3), name
        if name not in ("waiting", "lesson"):
            page.locator("#next-step").click()

    lea.enter_code(teacher.create_game("Seconde 4", teams=1, bots=3))
    lea.fill("prénom et nom", "Léa Martin")
    lea.press("Entrer dans la partie")
    expect(page.locator("#recovery-code")).to_be_visible()
    welcome = newly_seen(lea, "body")
    lea.follow("C’est noté")
    expect(page.locator("#brand-form")).to_be_visible()
    frame = newly_seen(lea, "body > #page > header") + newly_seen(lea, "footer")
    to_first_choice = welcome + frame + newly_seen(lea)  # Its own screen included.
    page.get_by_label("Hibou").check()
    lea.press("Enregistrer")
    go_on("company", ".company")

    words["situation"] = 0
    for part, choice in (("story", None), ("causes", "checkbox"), ("model", "radio")):
        expect(page.locator(".screen:visible")).to_have_id(f"part-{part}")
        words["situation"] += newly_seen(lea)
        if choice:
            page.get_by_role(choice).first.check()
        if part == "causes":
            to_first_answer = to_first_choice + sum(words.values())
        lea.follow("Continuer")
    expect(page.get_by_role("navigation", name="Situations du tour")).to_have_count(0)
    page.locator("#figure").fill("1000")
    go_on("situation", "#part-figure")
    page.locator('[data-by="1"]').first.click()
    lea.sees("Brouillon enregistré")
    go_on("desks", "#decision")
    go_on("review", "#review .changes")
    go_on("waiting", "#waiting")
    teacher.press("Clore le tour 1")
    page.evaluate("poll()")
    expect(page.locator(".outcome")).to_be_visible()
    weight = first_visit(person, page.url, lea.context.cookies())
    go_on("result", ".outcome")
    go_on("lesson", ".lesson .chart-card svg >> nth=0")

    joining = first_visit(person, "/join")
    record_property("measured", (to_first_choice, to_first_answer, frame, words, weight, joining))
    assert to_first_choice <= WORDS_TO_THE_FIRST_CHOICE
    assert to_first_answer <= WORDS_TO_THE_FIRST_ANSWER
    assert frame <= FRAME and frame + sum(words.values()) <= WORDS_A_ROUND, words
    assert weight < 200 * KILOBYTE and joining < 100 * KILOBYTE

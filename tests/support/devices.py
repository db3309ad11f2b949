from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
MOST_CONTROLS = 46


class Devices:
    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        self.contexts = []
        self.errors = []

    def laptop(self, link=None, **options):
        return self._open(link, LAPTOP | options)

    def phone(self, link=None, **options):
        return self._open(link, PHONE | options)

    def _open(self, link, options):
        """With a personal link, signs in and waits until the page is live."""
        context = self.browser.new_context(base_url=self.server.url, **options)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text)
        )
        if link:
            page.goto(link)
            page.get_by_role("button", name="Clock in").click()
            is_live(page)
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def is_live(page):
    expect(page.locator("#connection")).to_have_text("Live")


def press(where, name, exact=False):
    where.get_by_role("button", name=name, exact=exact).first.click()


def pick(where, name):
    """Opens the menu that holds this button or link, and presses it."""
    menu = where.locator(".menu", has_text=name).filter(visible=True).first
    menu.locator("summary").click()
    menu.locator("a, button").filter(has_text=name, visible=True).first.click()


def dialog(page):
    form = page.locator("dialog form")
    expect(form).to_be_visible()
    return form


def submit(page):
    """Sends the open dialog's form, and waits for it to be accepted."""
    page.locator("dialog footer button").click()
    expect(page.locator("dialog")).to_be_hidden()


def logged(text, *pages):
    for page in pages:
        expect(page.locator("#region-log")).to_contain_text(text)


def controls_on(page):
    """The names of those drawn, less the cues in a scene's own text, whose number is its author's affair."""
    return page.evaluate(
        """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
        .filter((each) => each.checkVisibility({visibilityProperty: true}) && each.offsetWidth > 1)
        .filter((each) => !each.closest(".scene-script"))
        .map((each) => each.getAttribute("aria-label") ?? each.textContent.trim())"""
    )

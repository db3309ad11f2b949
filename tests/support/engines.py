"""WebKit and Firefox, driven through Selenium. Neither fetches anything but the pages that it is sent to."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.servers import lacking

# An update can replace or cover an element between finding it and pressing it.
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)
TIME_ZONE = "Pacific/Kiritimati"
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "media.gmp-manager.updateEnabled": False,
}
WATCH_FOR_ERRORS = """
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => errors.push(violatedDirective));
"""


def _program(name, how):
    return shutil.which(name) or lacking(name, how)


@contextmanager
def _display():
    command = [_program("Xvfb", "Get it with `apt-get install xvfb`."), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-screen", "0", "1600x1000x24"], stdout=subprocess.PIPE, text=True
    ) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(home, width, height):
    how = "Get it with `apt-get install webkit2gtk-driver`."
    program = _program("WebKitWebDriver", how)
    options = webdriver.WebKitGTKOptions()
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None) or lacking("MiniBrowser", how)
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with _display() as display:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": display,
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # Or it starts a bus that outlives it.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "TZ": TIME_ZONE,
        }
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=environment)) as driver:
            yield Window(driver, width, height)


@contextmanager
def firefox(home, width, height):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program(
        "firefox", "Get it with `apt-get install firefox-esr`."
    )
    program = _program("geckodriver", "Get it from conda-forge, and put it on the PATH.")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TZ": TIME_ZONE}
    with webdriver.Firefox(options, webdriver.FirefoxService(program, env=environment)) as driver:
        yield Window(driver, width, height)


class Window:
    def __init__(self, driver, width, height):
        self.driver = driver
        driver.command_executor.client_config.timeout = 60  # WebKit's driver would wait for ever.
        driver.set_window_size(width, height)
        self.run = driver.execute_script

    def until(self, what, condition):
        return WebDriverWait(self.driver, 30, 0.05, NOT_YET).until(
            lambda _: condition(), f"Waited for {what}"
        )

    def clock_in(self, link):
        self.driver.get(link)
        self.press("Clock in")
        self.shows("#connection", "Live")
        self.run(WATCH_FOR_ERRORS)

    def press(self, label, within=""):
        def pressed():
            for button in self.driver.find_elements(By.CSS_SELECTOR, f"{within} button"):
                if label in button.get_property("textContent") and button.is_displayed():
                    self.run("arguments[0].scrollIntoView({ block: 'center' })", button)
                    button.click()
                    return True
            return False

        self.until(f"a button called {label}", pressed)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def shows(self, selector, words):
        self.until(f"{words} in {selector}", lambda: words in self.text(selector))

    def type(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    @property
    def errors(self):
        return self.run("return errors")

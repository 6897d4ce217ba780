import json
import os
import subprocess

import browser
import pytest


class Page:
    """A report.html that is open in the browser, with the report.json that was written beside it."""

    def __init__(self, driver, folder):
        self.driver = driver
        self.report = json.loads((folder / "report.json").read_text())
        self.url = (folder / "report.html").as_uri()
        browser.set_screen(driver, 1280)
        driver.get(self.url)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def each(self, selector, expression):
        script = f"return [...document.querySelectorAll(arguments[0])].map(it => {expression})"
        return self.driver.execute_script(script, selector)

    def texts(self, selector):
        return self.each(selector, "it.textContent")

    def lines(self, table):
        return self.each(f"{table} tr", "[...it.cells].map(cell => cell.textContent)")

    def click(self, selector, text):
        element = self.all(selector)[self.texts(selector).index(text)]
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def assert_quiet(self):
        assert self.driver.get_log("browser") == []
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        sent = [it["params"] for it in events if it["method"] == "Network.requestWillBeSent"]
        assert {it["request"]["url"] for it in sent if it["documentURL"].startswith("file:")} == {self.url}


@pytest.fixture(scope="session")
def driver():
    try:
        started = browser.start()
    except browser.NotInstalledError as error:
        pytest.skip(str(error))
    with started:
        yield started


@pytest.fixture
def open_page(driver):
    """Every test also checks that its page logged nothing and asked for nothing."""
    pages = []

    def open_folder(folder):
        pages.append(Page(driver, folder))
        return pages[-1]

    yield open_folder
    for page in pages:
        page.assert_quiet()


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs a config whose last stage is `report`, and returns that stage's folder."""

    def run_config(config, files, status=0):
        folder = tmp_path_factory.mktemp("run")
        for name, text in {"config.yaml": json.dumps({"version": 1, **config}), **files}.items():
            (folder / name).write_text(text)
        command = [os.environ["OXIDE_PIPELINE"], "run", "config.yaml", "--out", "out", "--device", "cpu"]
        environment = {**os.environ, "OXIDE_STAGE_CACHE": "off"}
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stdout + done.stderr
        return folder / "out/report"

    return run_config
